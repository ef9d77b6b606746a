package examples_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func TestNotifierIsRemoved(t *testing.T) {
	ordertest.Run(t, []ordertest.Case{{
		Behaviors: plan.Behaviors{"policy": {Holds: []string{"notifiers"}}},
		Steps: []ordertest.Step{
			{Config: plan.Resources{
				"notifier.pager": {},
				"policy.alerts":  {Attrs: plan.Attrs{"notifiers": plan.Ref("notifier.pager.id")}},
			}},
			{
				Config:   plan.Resources{"policy.alerts": {}},
				Waves:    [][]string{{"delete notifier.pager"}, {"update policy.alerts"}},
				Findings: []string{"in_use: delete notifier.pager"},
			},
		},
	}})
}
