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
