package simulate_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

// taintedBefore has the objects that terraform taint marked between two steps, by the later one.
var taintedBefore = map[string]string{"trigger-silent-on-create/5": "lab_thing.board"}

var deposedKey = regexp.MustCompile(` deposed [0-9a-f]{8}$`)

// anyKey hides the key of a deposed object, which the engine picks at random.
func anyKey(name string) string { return deposedKey.ReplaceAllString(name, " deposed") }

// TestReplay plays whole histories from an empty state. The engine's states are only compared, never planned against.
func TestReplay(t *testing.T) {
	behaviors := labBehaviors(t)
	for _, history := range folders(t, *recordings, "reported", "*") {
		t.Run(filepath.Base(history), func(t *testing.T) {
			t.Parallel()
			var state *plan.State
			for i := range folders(t, history, "*", "want.json") {
				step := fmt.Sprint(i + 1)
				if name, ok := taintedBefore[filepath.Base(history)+"/"+step]; ok {
					state = must(state.Taint(must(plan.ParseAddress(name))(t)))(t)
				}
				if !t.Run(step, func(t *testing.T) {
					state = readRecording(t, filepath.Join(history, step, "want.json")).replay(t, behaviors, state)
				}) {
					return
				}
			}
		})
	}
}

func (r *recording) replay(t *testing.T, behaviors plan.Behaviors, state *plan.State) *plan.State {
	expectSet(t, "the state before", stored(r.state(t, "before.tfstate")), stored(state))
	in := r.input(t)
	in.State, in.Behaviors = state, behaviors
	// Only what the recording made to fail is passed on. The other failures have to be foreseen.
	var injected, failed []string
	for _, f := range r.Failures {
		if failed = append(failed, f.Operation); f.Kind == "injected" {
			injected = append(injected, anyKey(f.Operation))
		}
	}
	result := must(simulate.Change(t.Context(), in, simulate.Options{Fail: injected}))(t)
	r.checkOutcome(t, result, anyKey)
	expectSet(t, "failed", failed, graph.Names(result.Failed))
	next := must(result.Next(t.Context()))(t)
	if r.Outcome == "ok" {
		expectSet(t, "the state after", stored(r.state(t, "after.tfstate")), stored(next))
	}
	return next
}

// stored describes all that ordering takes from a state. Being deposed counts as the flag.
func stored(state *plan.State) (lines []string) {
	for _, o := range state.Objects() {
		if o.Address.Mode() == plan.Managed {
			lines = append(lines, fmt.Sprintf("%s tainted=%t flag=%t %v", anyKey(objectName(o)), o.Tainted, o.CreateBeforeDestroy || o.Deposed != "", slices.Sorted(slices.Values(o.Dependencies))))
		}
	}
	return lines
}
