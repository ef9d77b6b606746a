package applycycle_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func disk(size string, flag bool) plan.Resources {
	return plan.Resources{"terraform_data.disk": {Attrs: plan.Attrs{"triggers_replace": size}, CreateBeforeDestroy: flag}}
}

func TestApplyCycle(t *testing.T) {
	backup := plan.Resources{"terraform_data.backup": {Attrs: plan.Attrs{"input": plan.Ref("terraform_data.disk.id")}, CreateBeforeDestroy: true}}
	ordertest.Run(t, []ordertest.Case{{
		Name: "the only owner of the flag is removed",
		Steps: []ordertest.Step{
			{Config: disk("100 GB", false).With(backup)},
			{Config: disk("200 GB", false), Cycles: [][]string{{"delete terraform_data.backup", "delete terraform_data.disk", "create terraform_data.disk"}}},
			{Config: disk("200 GB", true), Waves: [][]string{{"create terraform_data.disk"}, {"delete terraform_data.backup"}, {"delete terraform_data.disk"}}},
		},
	}})
}
