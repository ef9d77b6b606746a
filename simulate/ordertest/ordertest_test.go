package ordertest_test

import (
	"testing"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func TestNotifier(t *testing.T) {
	ordertest.Run(t, []ordertest.Case{{
		Name:      "a notifier is removed",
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

var pair = plan.Resources{
	"network.main": {},
	"server.web":   {Attrs: plan.Attrs{"network": plan.Ref("network.main.id")}},
}

const counted = `
variable "n" { type = number }
resource "server" "web" { count = var.n }
`

func TestSteps(t *testing.T) {
	flagged := plan.Resources{"server.web": {CreateBeforeDestroy: true}}
	ordertest.Run(t, []ordertest.Case{
		{Name: "the configuration stays", Steps: []ordertest.Step{
			{Config: pair, Before: [][]string{{"network.main", "server.web"}}},
			{NoChanges: true},
			{Destroy: true, Waves: [][]string{{"delete server.web"}, {"delete network.main"}}},
		}},
		{Name: "an empty configuration is one", Steps: []ordertest.Step{
			{Config: pair},
			{Config: plan.Resources{}, Waves: [][]string{{"delete server.web"}, {"delete network.main"}}},
		}},
		{Name: "replace and taint", Steps: []ordertest.Step{
			{Config: pair},
			{Replace: []string{"server.web"}, Waves: [][]string{{"delete server.web"}, {"create server.web"}}, Notes: []string{"replacement: -replace"}},
			{Taint: []string{"server.web"}, Waves: [][]string{{"delete server.web"}, {"create server.web"}}, Notes: []string{"replacement: tainted"}},
		}},
		{Name: "targets", Steps: []ordertest.Step{
			{Config: pair, Targets: []string{"network.main"}, Waves: [][]string{{"create network.main"}}},
			{Waves: [][]string{{"create server.web"}}},
		}},
		{Name: "excludes", Engine: plan.OpenTofu, Steps: []ordertest.Step{
			{Config: pair, Excludes: []string{"server.web"}, Waves: [][]string{{"create network.main"}}},
		}},
		{Name: "refresh only", Steps: []ordertest.Step{{Config: pair, RefreshOnly: true, NoChanges: true}}},
		{Name: "no refresh", Behaviors: plan.Behaviors{"disk": {Refresh: plan.Attrs{"size": 2}}}, Steps: []ordertest.Step{
			{Config: plan.Resources{"disk.a": {Attrs: plan.Attrs{"size": 1}}}},
			{SkipRefresh: true, NoChanges: true},
			{Waves: [][]string{{"update disk.a"}}},
		}},
		{Name: "a failure", Steps: []ordertest.Step{
			{Config: pair, Fail: []string{"create network.main"}, NeverStarted: []string{"create server.web"}},
			{Waves: [][]string{{"create network.main"}, {"create server.web"}}, NeverStarted: []string{}},
		}},
		{Name: "a current and a deposed object", Steps: []ordertest.Step{
			{Config: flagged},
			{Replace: []string{"server.web"}, Fail: []string{"delete server.web"}},
			{Destroy: true, Unordered: [][]string{{"delete server.web", "delete server.web deposed"}}},
		}},
		{Name: "HCL and variables", Steps: []ordertest.Step{
			{HCL: counted, Error: "var.n has no value"},
			{Vars: map[string]string{"n": "2"}, Waves: [][]string{{"create server.web"}}, Unordered: [][]string{{"server.web[0]", "server.web[1]"}}},
			{Vars: map[string]string{"n": "1"}, Waves: [][]string{{"delete server.web[1]"}}},
		}},
		{Name: "files", Steps: []ordertest.Step{{
			Files: fstest.MapFS{
				"main.tf":          {Data: []byte("variable \"n\" {}\nmodule \"app\" {\n source = \"./app\"\n n = var.n\n}")},
				"terraform.tfvars": {Data: []byte("n = 1")},
				"app/main.tf":      {Data: []byte(counted)},
			},
			Waves: [][]string{{"create module.app.server.web[0]"}},
		}}},
		{Name: "functions and given values", Steps: []ordertest.Step{{
			Config: plan.Resources{"data.zones.all": {}, "server.web": {Count: plan.Expr("length(data.zones.all.names)")}},
			Given:  map[string]cty.Value{"data.zones.all.names": cty.ListVal([]cty.Value{cty.StringVal("a")})},
			Waves:  [][]string{{"create server.web[0]"}},
		}}},
		{Name: "a catalog", Catalog: plan.Behaviors{"disk": {ReplaceOn: []string{"size"}}}, Steps: []ordertest.Step{
			{Config: plan.Resources{"disk.a": {Attrs: plan.Attrs{"size": 1}}}},
			{Config: plan.Resources{"disk.a": {Attrs: plan.Attrs{"size": 2}}}, Before: [][]string{{"delete disk.a", "create disk.a"}}},
		}},
		{Name: "a refused plan changes nothing, and is not the old configuration", Steps: []ordertest.Step{
			{Config: plan.Resources{"disk.a": {PreventDestroy: true}}},
			{Destroy: true, Findings: []string{"prevent_destroy: delete disk.a"}},
			{Destroy: true, WhatIf: plan.WhatIf{KeepProtected: true}, NoChanges: true},
			{Config: plan.Resources{"a.a": {DependsOn: []string{"a.b"}}, "a.b": {DependsOn: []string{"a.a"}}}, Cycles: [][]string{{"a.b", "a.a"}}},
			{Config: plan.Resources{}, Waves: [][]string{{"delete disk.a"}}, Notes: []string{"protection_lapses"}},
		}},
	})
}

func TestFiles(t *testing.T) { ordertest.Run(t, ordertest.Files(t, "testdata/*.txtar")) }
