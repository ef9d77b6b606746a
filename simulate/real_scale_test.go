package simulate_test

import (
	"fmt"
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/catalog"
	"github.com/applyorder/applyorder/simulate"
)

// BenchmarkCrowds has the shapes in which looking for holders and names could take quadratic time.
func BenchmarkCrowds(b *testing.B) {
	group := plan.Resource{Attrs: plan.Attrs{"name": "app", "family": "redis7"}}
	user := plan.Resource{Attrs: plan.Attrs{"parameter_group_name": plan.Ref("aws_elasticache_parameter_group.a.name")}}
	pair := plan.Resources{"aws_elasticache_parameter_group.a": group, "aws_elasticache_cluster.a": user}
	shapes := map[string]func(n int) (before, after plan.Resources){
		"holders of one object": func(n int) (before, after plan.Resources) {
			return pair.With(plan.Resources{"aws_elasticache_cluster.a": {Count: n, Attrs: user.Attrs}}), plan.Resources{"aws_elasticache_cluster.a": {Count: n}}
		},
		"one name in repeated modules": func(n int) (before, after plan.Resources) {
			newer := pair.With(plan.Resources{"aws_elasticache_parameter_group.a": {Attrs: plan.Attrs{"name": "app", "family": "redis8"}}})
			return plan.Resources{"module.m": {Count: n, Module: pair}}, plan.Resources{"module.m": {Count: n, Module: newer}}
		},
		"one name in separate modules": func(n int) (before, after plan.Resources) {
			before = plan.Resources{}
			for i := range n {
				before[fmt.Sprint("module.m", i)] = plan.Resource{Module: pair}
			}
			return before, plan.Resources{}
		},
		"one holder of many blocks": func(n int) (before, after plan.Resources) {
			var roles []plan.Ref
			before = plan.Resources{}
			for i := range n {
				before[fmt.Sprint("aws_iam_role.r", i)] = plan.Resource{Attrs: plan.Attrs{"name": fmt.Sprint("role", i)}}
				roles = append(roles, plan.Ref(fmt.Sprint("aws_iam_role.r", i, ".name")))
			}
			before["aws_iam_policy_attachment.all"] = plan.Resource{Attrs: plan.Attrs{"roles": roles}}
			return before, plan.Resources{}
		},
	}
	for name, shape := range shapes {
		for _, n := range []int{1000, 4000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				before, after := shape(n)
				input := plan.Input{Config: before, Catalog: catalog.Builtin()}
				input.State = must(must(plan.New(b.Context(), input))(b).Next(b.Context(), nil))(b)
				input.Config = after
				p := must(plan.New(b.Context(), input))(b)
				for b.Loop() {
					must(simulate.Run(b.Context(), p, simulate.Options{}))(b)
				}
			})
		}
	}
}
