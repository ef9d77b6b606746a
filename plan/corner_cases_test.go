package plan_test

import (
	"testing"

	"github.com/applyorder/applyorder/simulate/ordertest"
)

// Terraform 1.15.5 plans an update for each of these, and never a replacement.
func TestTerraformDataKeepsTheTypeOfNull(t *testing.T) {
	update := [][]string{{"update terraform_data.a"}}
	for _, name := range []string{"input", "triggers_replace"} {
		set := func(value string) string {
			return "resource \"terraform_data\" \"a\" {\n" + name + " = " + value + "\n}"
		}
		ordertest.Run(t, []ordertest.Case{{Name: name, Steps: []ordertest.Step{
			{HCL: set("null")},
			{HCL: set("tostring(null)"), Waves: update},
			{NoChanges: true},
			{HCL: set("tonumber(null)"), Waves: update},
			{HCL: set("null"), Waves: update},
			{NoChanges: true},
		}}})
	}
}

func TestImportNeedsItsInstance(t *testing.T) {
	to := func(address string) string {
		return "resource \"thing\" \"a\" { count = 1 }\nimport {\n  to = " + address + "\n  id = \"x\"\n}"
	}
	ordertest.Run(t, []ordertest.Case{{Steps: []ordertest.Step{
		{HCL: to("thing.a[1]"), Error: "names thing.a[1], which is not among the instances"},
		{HCL: to("thing.a[0]"), NoChanges: true},
	}}})
}
