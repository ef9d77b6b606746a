package simulate_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

func TestRunNeedsAPlan(t *testing.T) {
	for _, p := range []*plan.Plan{nil, {}} {
		if _, err := simulate.Run(t.Context(), p, simulate.Options{}); err == nil {
			t.Errorf("no error for %v", p)
		}
	}
}

func TestRunRefusesEditedChanges(t *testing.T) {
	p := *must(plan.New(t.Context(), plan.Input{Config: plan.Resources{"thing.a": {}, "thing.b": {}}}))(t)
	p.Changes = p.Changes[1:]
	if _, err := simulate.Run(t.Context(), &p, simulate.Options{}); err == nil {
		t.Error("a plan without its first change was simulated")
	}
}
