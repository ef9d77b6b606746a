package inversion_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func TestInversion(t *testing.T) {
	site := func(year string, flag bool) plan.Resources {
		return plan.Resources{
			"terraform_data.certificate": {Attrs: plan.Attrs{"triggers_replace": year}, CreateBeforeDestroy: flag},
			"terraform_data.listener":    {Attrs: plan.Attrs{"input": plan.Ref("terraform_data.certificate.id")}},
		}
	}
	ordertest.Run(t, []ordertest.Case{
		{Name: "without the flag", Steps: []ordertest.Step{
			{Config: site("2026", false)},
			{Config: site("2027", false), Waves: [][]string{
				{"delete terraform_data.certificate"}, {"create terraform_data.certificate"}, {"update terraform_data.listener"},
			}},
		}},
		{Name: "with the flag", Steps: []ordertest.Step{
			{Config: site("2026", false)},
			{Config: site("2027", true), Waves: [][]string{
				{"create terraform_data.certificate"}, {"update terraform_data.listener"}, {"delete terraform_data.certificate"},
			}},
		}},
	})
}
