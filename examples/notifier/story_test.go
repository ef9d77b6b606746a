package notifier_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func alerting(kind string, flag bool) plan.Resources {
	return plan.Resources{
		"notifier.pager": {Attrs: plan.Attrs{"name": "pager", "kind": kind}, CreateBeforeDestroy: flag},
		"policy.alerts":  {Attrs: plan.Attrs{"notifiers": []plan.Ref{"notifier.pager.id"}}},
	}
}

func TestNotifier(t *testing.T) {
	service := plan.Behaviors{
		"notifier": {ReplaceOn: []string{"name", "kind"}, Unique: []string{"name"}},
		"policy":   {Holds: []string{"notifiers"}},
	}
	removed := plan.Resources{"policy.alerts": {}}
	updateFirst := plan.WhatIf{UpdateDependentsFirst: []string{"notifier"}}
	ordertest.Run(t, []ordertest.Case{
		{Name: "the flag fixes a removal", Behaviors: service, Steps: []ordertest.Step{
			{Config: alerting("sms", false)},
			{Config: removed, Findings: []string{"in_use: delete notifier.pager"}, NeverStarted: []string{"update policy.alerts"}},
			{Config: alerting("sms", true), RefreshOnly: true},
			{Config: removed, Waves: [][]string{{"update policy.alerts"}, {"delete notifier.pager"}}},
		}},
		{Name: "and breaks a replacement", Behaviors: service, Steps: []ordertest.Step{
			{Config: alerting("sms", true)},
			{Config: alerting("voice", true), Findings: []string{"name_taken: create notifier.pager"}},
		}},
		{Name: "so would a rule of the provider", Behaviors: service, Steps: []ordertest.Step{
			{Config: alerting("sms", false)},
			{
				Config: alerting("voice", false), WhatIf: updateFirst,
				Cycles: [][]string{{"update policy.alerts", "delete notifier.pager", "create notifier.pager"}},
				Notes:  []string{"what_if: updated twice"},
			},
			{Config: removed, WhatIf: updateFirst, Waves: [][]string{{"update policy.alerts"}, {"delete notifier.pager"}}},
		}},
	})
}
