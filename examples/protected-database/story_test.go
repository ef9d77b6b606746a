package protecteddatabase_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/catalog"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func shop(image, clients string, ignored ...string) plan.Resources {
	vpc, subnet := plan.Ref("aws_vpc.main.id"), plan.Ref("aws_subnet.main.id")
	return plan.Resources{
		"aws_vpc.main":           {},
		"aws_subnet.main":        {Attrs: plan.Attrs{"vpc_id": vpc}},
		"aws_security_group.web": {Attrs: plan.Attrs{"vpc_id": vpc, "ingress": []plan.Attrs{{"cidr_blocks": []string{clients}}}}},
		"aws_instance.web":       {Attrs: plan.Attrs{"subnet_id": subnet, "vpc_security_group_ids": []plan.Ref{"aws_security_group.web.id"}}},
		"aws_instance.database":  {Attrs: plan.Attrs{"subnet_id": subnet, "ami": image}, PreventDestroy: true, IgnoreChanges: ignored},
	}
}

func TestProtectedDatabase(t *testing.T) {
	aws, old := catalog.Builtin(), shop("ami-1", "10.0.0.0/24")
	refused := []string{"prevent_destroy: delete aws_instance.database"}
	allElse := [][]string{{"delete aws_instance.web"}, {"delete aws_security_group.web"}}
	ordertest.Run(t, []ordertest.Case{
		{Name: "an unrelated change", Catalog: aws, Steps: []ordertest.Step{
			{Config: old},
			{Config: shop("ami-2", "10.0.0.0/16"), Findings: refused},
			{Config: shop("ami-2", "10.0.0.0/16", "ami"), Waves: [][]string{{"update aws_security_group.web"}}},
		}},
		{Name: "a teardown, if protected objects were skipped", Catalog: aws, Steps: []ordertest.Step{
			{Config: old},
			{Destroy: true, Findings: refused},
			{Destroy: true, WhatIf: plan.WhatIf{KeepProtected: true}, Waves: allElse, Notes: []string{"kept: aws_vpc.main is kept"}},
		}},
		{Name: "the same with targets", Catalog: aws, Steps: []ordertest.Step{
			{Config: old},
			{Destroy: true, Targets: []string{"aws_instance.web", "aws_security_group.web"}, Waves: allElse},
		}},
		{Name: "the protection goes with its block", Catalog: aws, Steps: []ordertest.Step{
			{Config: old},
			{Config: old.Without("aws_instance.database"), Waves: [][]string{{"delete aws_instance.database"}}, Notes: []string{"protection_lapses"}},
		}},
	})
}
