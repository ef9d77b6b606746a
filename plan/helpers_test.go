package plan_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

// source is HCL: main.tf, and after a line "---" the main.tf of the module ./m.
type source string

func (s source) Configuration() (*plan.Config, error) {
	root, module, _ := strings.Cut(string(s), "\n---\n")
	return config.Load(fstest.MapFS{"main.tf": {Data: []byte(root)}, "m/main.tf": {Data: []byte(module)}}, ".", config.Options{})
}

// disks are replaced for their zone, and updated for anything else.
var disks = plan.Behaviors{"disk": {ReplaceOn: []string{"zone"}}}

func address(t testing.TB, text string) plan.Address {
	t.Helper()
	a, err := plan.ParseAddress(text)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func mustPlan(t testing.TB, input plan.Input) *plan.Plan {
	t.Helper()
	if input.Behaviors == nil {
		input.Behaviors = disks
	}
	input.Functions = config.Functions()
	p, err := plan.New(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func apply(t testing.TB, p *plan.Plan) *plan.State {
	t.Helper()
	state, err := p.Next(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

// stateOf returns what applying a configuration leaves, or nil for none.
func stateOf(t testing.TB, c plan.Source) *plan.State {
	t.Helper()
	if c == nil {
		return nil
	}
	return apply(t, mustPlan(t, plan.Input{Config: c}))
}

// describe lists all that a plan does, in the order of the addresses.
func describe(p *plan.Plan) (lines []string) {
	for _, c := range p.Changes {
		line := c.Action.String() + " " + c.Address.String()
		switch {
		case !c.MovedFrom.IsZero():
			line += " from " + c.MovedFrom.String()
		case c.Importing:
			line += " imported"
		case c.Deposed != "":
			line += " deposed"
		case c.Action == plan.NoOp:
			continue
		}
		lines = append(lines, line)
	}
	return lines
}

func expectChanges(t testing.TB, p *plan.Plan, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, describe(p), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("changes (-want +got):\n%s", diff)
	}
}

func expectError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got %v", part, err)
		}
	}
}

// changeTests plan a new configuration against what an old one left.
type changeTests map[string]struct {
	old, new plan.Source
	want     []string
}

func (tests changeTests) run(t *testing.T) {
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			p := mustPlan(t, plan.Input{Config: test.new, State: stateOf(t, test.old)})
			expectChanges(t, p, test.want...)
			expectChanges(t, mustPlan(t, plan.Input{Config: test.new, State: apply(t, p)}))
		})
	}
}
