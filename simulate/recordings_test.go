package simulate_test

import (
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/catalog"
	"github.com/applyorder/applyorder/plan/config"
	"github.com/applyorder/applyorder/plan/planfile"
	"github.com/applyorder/applyorder/plan/statefile"
	"github.com/applyorder/applyorder/simulate"
)

var recordings = flag.String("recordings", "../testdata", "a folder of recordings, each as SET/NAME/STEP")

// A recording is what a real engine did in one step of a history.
type recording struct {
	dir     string
	Engine  string
	Args    []string
	Outcome string
	// Always has each operation with all that it waits for, or with nil if the engine drew no graph.
	Always    map[string][]string
	Cut       []string
	Protected []string
	// Failures is nil where they were not recorded.
	Failures []struct{ Kind, Operation string }
	Changes  []struct {
		Previous string `json:"previous_address"`
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func folders(t *testing.T, pattern ...string) []string {
	matches := must(filepath.Glob(filepath.Join(pattern...)))(t)
	if len(matches) == 0 {
		t.Fatalf("nothing matches %s", filepath.Join(pattern...))
	}
	return matches
}

func readRecording(t *testing.T, wantFile string) *recording {
	r := &recording{dir: filepath.Dir(wantFile)}
	if err := json.Unmarshal(must(os.ReadFile(wantFile))(t), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func labBehaviors(t *testing.T) plan.Behaviors {
	const path = "../testdata/lab.behavior.hcl"
	return must(config.ParseBehaviors(must(os.ReadFile(path))(t), path))(t)
}

func (r *recording) state(t *testing.T, name string) *plan.State {
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return must(statefile.Parse(must(data, err)(t)))(t)
}

// input returns the configuration and the flags of the step.
func (r *recording) input(t *testing.T) plan.Input {
	var in plan.Input
	if err := in.Engine.UnmarshalText([]byte(strings.Replace(r.Engine, "tofu", "opentofu", 1))); err != nil {
		t.Fatal(err)
	}
	lists := map[string]*[]plan.Address{"-replace": &in.Replace, "-target": &in.Targets, "-exclude": &in.Excludes}
	for _, arg := range r.Args {
		switch name, value, _ := strings.Cut(arg, "="); {
		case arg == "-destroy":
			in.Mode = plan.Destroy
		case arg == "-refresh-only":
			in.Mode = plan.RefreshOnly
		case arg == "-refresh=false":
			in.SkipRefresh = true
		case lists[name] != nil:
			*lists[name] = append(*lists[name], must(plan.ParseAddress(value))(t))
		default:
			t.Fatalf("the test does not know the flag %s", arg)
		}
	}
	dir := filepath.Join(r.dir, "config")
	c := must(config.LoadDir(dir, config.Options{Engine: in.Engine}))(t)
	in.Config, in.Variables = c, must(config.Variables(c, os.DirFS(dir), ".", nil))(t)
	return in
}

func TestRecordings(t *testing.T) {
	behaviors, builtin := labBehaviors(t), catalog.Builtin()
	for _, path := range folders(t, *recordings, "*", "*", "*", "want.json") {
		t.Run(filepath.ToSlash(must(filepath.Rel(*recordings, filepath.Dir(path)))(t)), func(t *testing.T) {
			t.Parallel()
			r := readRecording(t, path)
			if r.Outcome == "rejected" {
				t.Skip("the engine refused this step for a reason other than order")
			}
			if strings.Contains(t.Name(), "/aws/") {
				// The mock of AWS refuses less than AWS does, and only the provider knows every diff.
				saved := must(planfile.Open(filepath.Join(r.dir, "plan.tfplan")))(t)
				r.checkOutcome(t, must(simulate.Run(t.Context(), saved, simulate.Options{Catalog: builtin}))(t), asItIs)
				return
			}
			t.Run("configuration", func(t *testing.T) {
				in := r.input(t)
				in.State, in.Behaviors, in.Catalog = r.state(t, "before.tfstate"), behaviors, builtin
				r.check(t, must(simulate.Change(t.Context(), in, simulate.Options{}))(t))
			})
			if r.Outcome == "config_cycle" || r.Outcome == "prevent_destroy" {
				return
			}
			t.Run("saved plan", func(t *testing.T) {
				saved := must(planfile.Open(filepath.Join(r.dir, "plan.tfplan")))(t)
				r.check(t, must(simulate.Run(t.Context(), saved, simulate.Options{Behaviors: behaviors, Catalog: builtin}))(t))
			})
		})
	}
}

func asItIs(name string) string { return name }

func (r *recording) check(t *testing.T, result *simulate.Result) {
	r.checkOutcome(t, result, asItIs)
	if r.Outcome == "ok" && r.Failures != nil && !t.Failed() {
		r.checkFindings(t, result)
	}
}

func expectSet(t *testing.T, what string, want, got []string) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-engine +ours):\n%s", what, diff)
	}
}

// checkOutcome compares the operations and their order, after it has passed the names of both sides through rename.
func (r *recording) checkOutcome(t *testing.T, result *simulate.Result, rename func(string) string) {
	expect := func(what string, want []string, got []*graph.Operation) {
		t.Helper()
		sides := [][]string{slices.Clone(want), graph.Names(got)}
		for _, names := range sides {
			for i := range names {
				names[i] = rename(names[i])
			}
		}
		expectSet(t, what, sides[0], sides[1])
	}
	g := result.Graph
	var protected []string
	for _, f := range result.Findings {
		if f.Kind == simulate.PreventDestroy {
			protected = append(protected, f.Address.String())
		}
	}
	// The engine meets some cycles of deletes while it plans, and then stops before it has any operations.
	if r.Outcome == "config_cycle" && len(g.Cycles()) > 0 {
		return
	}
	if result.Plan.Cyclic || (protected != nil) != (r.Outcome == "prevent_destroy") {
		t.Fatalf("the outcome was %s, but we have %d cycles and protect %v", r.Outcome, len(g.Cycles()), protected)
	}
	if r.Outcome == "prevent_destroy" {
		// The engine stops early, so it may name fewer.
		expectSet(t, "protected", r.Protected, slices.DeleteFunc(protected, func(a string) bool { return !slices.Contains(r.Protected, a) }))
		return
	}
	expect("operations", slices.Collect(maps.Keys(r.Always)), g.Operations())
	if r.Outcome == "unstable" {
		if g.Unstable() == nil {
			t.Error("the engine's graph differed between runs, and we do not say so")
		}
		return
	}
	expect("cut", r.Cut, g.Cut())
	if (len(g.Cycles()) > 0) != strings.HasSuffix(r.Outcome, "_cycle") {
		t.Errorf("the outcome was %s, but we have %d cycles", r.Outcome, len(g.Cycles()))
	}
	waits := map[string][]string{}
	for name, all := range r.Always {
		waits[rename(name)] = all
	}
	for _, op := range g.Operations() {
		if want := waits[rename(op.String())]; want != nil {
			expect(op.String()+" waits for", want, g.Upstream(op))
		}
	}
}
