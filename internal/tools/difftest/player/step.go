package player

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/applyorder/applyorder/internal/tools/lab"
	"github.com/applyorder/applyorder/plan"
)

// A Step is all that one plan and its apply depend on. The cloud starts with the things of the state.
type Step struct {
	// Config holds the files by path. The folder of each module must have the name of its call.
	Config map[string][]byte
	State  []byte
	Args   []string // flags of the plan
	Taint  []string // addresses to taint beforehand
	Fail   []string // actions that flaky things fail
}

// Play plans and applies a step, and records it in the folder dir. It returns the next state too.
func (p *Player) Play(ctx context.Context, s Step, dir string) (want *Want, next []byte, err error) {
	things, err := thingsIn(s.State)
	if err != nil {
		return nil, nil, err
	}
	p.cloud.Reset(things, s.Fail)
	if err := p.prepare(s.Config, s.State); err != nil {
		return nil, nil, err
	}
	for _, address := range s.Taint {
		_, _ = p.run(ctx, "taint", "-lock=false", address) // the object may never have been made
	}
	before := optional(p.dir, stateFile)
	want = &Want{
		Engine: [...]string{plan.Terraform: "terraform", plan.OpenTofu: "tofu", plan.Terraform15: "terraform-1.5"}[p.Engine],
		Args:   append([]string{}, s.Args...), Fail: append([]string{}, s.Fail...),
	}
	files := map[string][]byte{"before.tfstate": before}
	problems, err := p.diagnose(ctx, "plan", append([]string{"-out=" + planFile}, s.Args...)...)
	if err != nil {
		return nil, nil, err
	}
	// A plan whose apply graph has a cycle fails too, but it is saved, and not as errored.
	if len(problems) == 0 || problems[0].isCycle() && optional(p.dir, planFile) != nil {
		if want.Changes, err = p.changes(ctx); err != nil {
			return nil, nil, err
		}
	}
	if want.Changes == nil {
		want.notPlanned(problems)
	} else {
		if err := p.apply(ctx, want); err != nil {
			return nil, nil, err
		}
		files[planFile], files["after.tfstate"] = optional(p.dir, planFile), optional(p.dir, stateFile)
	}
	for name, content := range s.Config {
		files[filepath.Join("config", name)] = content
	}
	if err := writeFiles(dir, files); err != nil {
		return nil, nil, err
	}
	return want, optional(p.dir, stateFile), want.write(dir)
}

func (w *Want) write(dir string) error {
	text, err := json.MarshalIndent(w, "", " ")
	if err != nil {
		return err
	}
	return writeFiles(dir, map[string][]byte{"want.json": append(text, '\n')})
}

func thingsIn(state []byte) (things []lab.Thing, err error) {
	var s struct {
		Resources []struct {
			Type      string
			Instances []struct{ Attributes lab.Thing }
		}
	}
	if state != nil {
		err = json.Unmarshal(state, &s)
	}
	for _, r := range s.Resources {
		for _, instance := range r.Instances {
			if r.Type == "lab_thing" {
				things = append(things, instance.Attributes)
			}
		}
	}
	return things, err
}

var protectedAddress = regexp.MustCompile(`^Resource (?:instance )?(\S+) has (?:lifecycle\.)?prevent_destroy`)

func (d diagnostic) isCycle() bool { return strings.HasPrefix(d.Summary, "Cycle") }

func (d diagnostic) String() string { return strings.TrimSuffix(d.Summary+": "+d.Detail, ": ") }

// notPlanned records why planning failed.
func (w *Want) notPlanned(problems []diagnostic) {
	w.Outcome, w.Message = PreventDestroy, problems[0].String()
	for _, d := range problems {
		if match := protectedAddress.FindStringSubmatch(d.Detail); match != nil {
			w.Protected = append(w.Protected, match[1])
		} else if w.Outcome, w.Message = Rejected, d.String(); d.isCycle() {
			w.Outcome = ConfigCycle
			return
		}
	}
	slices.Sort(w.Protected)
}

// apply records the saved plan's graph, and what applying it does.
func (p *Player) apply(ctx context.Context, w *Want) error {
	always, drawErr := p.draw(ctx, w)
	problems, err := p.diagnose(ctx, "apply", planFile)
	if err != nil {
		return err
	}
	w.Outcome, w.Always = OK, always
	for _, operation := range w.operations() {
		if _, drawn := always[operation]; !drawn {
			w.Cut = append(w.Cut, operation)
		}
	}
	switch {
	case drawErr != nil:
		w.Outcome, w.Message = Rejected, drawErr.Error()
	case slices.ContainsFunc(problems, diagnostic.isCycle):
		w.Outcome, w.Message = ApplyCycle, problems[0].String()
	default:
		w.Failures = []Failure{}
		for _, d := range problems {
			w.Failures = append(w.Failures, w.failure(d))
		}
		slices.SortFunc(w.Failures, func(a, b Failure) int { return strings.Compare(a.Operation, b.Operation) })
	}
	return nil
}

// changes returns those of the saved plan, or nil if planning did not finish.
func (p *Player) changes(ctx context.Context) ([]Change, error) {
	out, err := p.run(ctx, "show", "-json", planFile)
	if err != nil {
		return nil, err
	}
	var shown struct {
		Errored         bool
		ResourceChanges []tfjson.ResourceChange `json:"resource_changes"`
	}
	if err := json.Unmarshal(out, &shown); err != nil {
		return nil, fmt.Errorf("reading the plan as JSON: %w", err)
	}
	if shown.Errored {
		return nil, nil
	}
	changes := []Change{}
	for _, rc := range shown.ResourceChanges {
		if rc.Mode != tfjson.ManagedResourceMode && !rc.Change.Actions.Read() {
			continue // dropping a data source and opening an ephemeral resource are no operations
		}
		c := Change{Address: rc.Address, PreviousAddress: rc.PreviousAddress, Deposed: rc.DeposedKey, Importing: rc.Change.Importing != nil}
		for _, action := range rc.Change.Actions {
			c.Actions = append(c.Actions, string(action))
		}
		before, _ := rc.Change.Before.(map[string]any)
		c.id, _ = before["id"].(string)
		changes = append(changes, c)
	}
	return changes, nil
}

// draw returns the waits in the engine's graph of the saved plan. They are nil if it will not draw a cycle.
func (p *Player) draw(ctx context.Context, w *Want) (map[string][]string, error) {
	dot, err := p.run(ctx, "graph", "-plan="+planFile)
	if err == nil || !strings.Contains(err.Error(), "Cycle") {
		return waits(string(dot), w.Changes), err
	}
	undrawn := map[string][]string{}
	for _, operation := range w.operations() {
		undrawn[operation] = nil
	}
	return undrawn, nil
}

func (w *Want) failure(d diagnostic) Failure {
	refusal, ok := lab.ParseRefusal(d.Summary)
	if !ok {
		return Failure{Kind: "other", Message: d.String()}
	}
	c := Change{Address: d.Address} // a failed delete does not always come with its address
	if i := slices.IndexFunc(w.Changes, func(c Change) bool { return c.id == refusal.ID }); i >= 0 {
		c = w.Changes[i]
	}
	return Failure{Kind: refusal.Kind, Operation: c.operation(refusal.Action)}
}
