package simulate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

func predictable(kind simulate.Kind) bool {
	return kind == simulate.InUse || kind == simulate.Gone || kind == simulate.NameTaken
}

// checkFindings holds the findings against the failures of the real apply.
func (r *recording) checkFindings(t *testing.T, result *simulate.Result) {
	failed, found := map[string]bool{}, map[string]simulate.Certainty{}
	for _, f := range r.Failures {
		failed[f.Operation] = true
	}
	for _, f := range result.Findings {
		if !predictable(f.Kind) {
			continue
		}
		found[f.String()] = f.Certainty
		started := !slices.ContainsFunc(r.Always[f.Operation.String()], func(awaited string) bool { return failed[awaited] })
		if f.Certainty == simulate.Certain && started && !failed[f.Operation.String()] {
			t.Errorf("%s is called certain, but the operation succeeded", f)
		}
	}
	for _, f := range r.Failures {
		if name := f.Kind + ": " + f.Operation; predictable(simulate.Kind(f.Kind)) && found[name] == "" {
			t.Errorf("%s happened, and we did not foresee it", name)
		}
	}
	if races, ok := r.races(t); ok && len(failed) == 0 {
		if diff := cmp.Diff(races, found); diff != "" {
			t.Errorf("the findings of a clean apply are not its races (-races +findings):\n%s", diff)
		}
	}
}

// races works out from the recorded order and states alone what could have failed in an apply that
// succeeded. It cannot where objects moved, since the state then has other addresses than the operations.
func (r *recording) races(t *testing.T) (_ map[string]simulate.Certainty, ok bool) {
	before, after := labThings(r.state(t, "before.tfstate")), labThings(r.state(t, "after.tfstate"))
	for _, c := range r.Changes {
		if c.Previous != "" {
			return nil, false
		}
	}
	for name := range r.Always {
		if deleted, ok := strings.CutPrefix(name, "delete "); ok && !slices.ContainsFunc(before, func(o labThing) bool { return o.address == deleted }) {
			return nil, false
		}
	}
	races := map[string]simulate.Certainty{}
	for _, old := range before {
		deletion := "delete " + old.address
		waits, deleted := r.Always[deletion]
		if !deleted {
			continue
		}
		for _, holder := range before {
			if slices.Contains(holder.holds, old.id) && !slices.Contains(waits, "delete "+holder.address) && !slices.Contains(waits, "update "+holder.address) {
				races["in_use: "+deletion] = simulate.Possible
			}
		}
		for _, heir := range after {
			isNew := !slices.ContainsFunc(before, func(o labThing) bool { return o.id == heir.id })
			if isNew && heir.name != "" && heir.name == old.name && !slices.Contains(r.Always["create "+heir.address], deletion) {
				races["name_taken: create "+heir.address] = simulate.Possible
			}
		}
	}
	return races, true
}

type labThing struct {
	address, id, name string
	holds             []string
}

func labThings(state *plan.State) (things []labThing) {
	for _, o := range state.Objects() {
		if o.Address.Type() == "lab_thing" {
			things = append(things, labThing{
				objectName(o), strings.Join(stringsIn(o.Values.Get("id")), ""), strings.Join(stringsIn(o.Values.Get("name")), ""),
				append(stringsIn(o.Values.Get("uses")), stringsIn(o.Values.Get("inside"))...),
			})
		}
	}
	return things
}

func objectName(o *plan.Object) string {
	if o.Deposed != "" {
		return o.Address.String() + " deposed " + o.Deposed
	}
	return o.Address.String()
}

func stringsIn(value cty.Value) (texts []string) {
	value, _ = value.UnmarkDeep()
	for _, v := range cty.DeepValues(value) {
		if v.Type() == cty.String && !v.IsNull() {
			texts = append(texts, v.AsString())
		}
	}
	return texts
}
