package ordertest_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

// tenResources is a small service, in which the version reaches every resource.
func tenResources(version int) plan.Resources {
	return plan.Resources{
		"network.main":    {Attrs: plan.Attrs{"version": version}},
		"subnet.a":        {Attrs: plan.Attrs{"network": plan.Ref("network.main.id")}},
		"subnet.b":        {Attrs: plan.Attrs{"network": plan.Ref("network.main.id")}},
		"certificate.web": {Attrs: plan.Attrs{"version": version}, CreateBeforeDestroy: true},
		"server.a":        {Attrs: plan.Attrs{"subnet": plan.Ref("subnet.a.id")}},
		"server.b":        {Attrs: plan.Attrs{"subnet": plan.Ref("subnet.b.id")}},
		"balancer.web":    {Attrs: plan.Attrs{"certificate": plan.Ref("certificate.web.id")}},
		"record.a":        {Attrs: plan.Attrs{"target": plan.Ref("server.a.id")}},
		"record.b":        {Attrs: plan.Attrs{"target": plan.Ref("server.b.id")}},
		"alarm.web":       {Attrs: plan.Attrs{"version": version}, DependsOn: []string{"balancer.web"}},
	}
}

// BenchmarkTenResources plans, orders and checks a change of all ten: six replacements and four updates.
func BenchmarkTenResources(b *testing.B) {
	c := ordertest.Case{
		Behaviors: plan.Behaviors{
			"network":     {ReplaceOn: []string{"version"}},
			"subnet":      {ReplaceOn: []string{"network"}, Holds: []string{"network"}},
			"server":      {ReplaceOn: []string{"subnet"}, Holds: []string{"subnet"}},
			"certificate": {ReplaceOn: []string{"version"}},
			"balancer":    {Holds: []string{"certificate"}},
			"record":      {Mentions: []string{"target"}},
			"alarm":       {},
		},
		Steps: []ordertest.Step{{Config: tenResources(1)}},
	}
	results, err := c.Play(b.Context())
	if err == nil {
		c.State, err = results[0].Next(b.Context())
	}
	if err != nil {
		b.Fatal(err)
	}
	c.Steps = []ordertest.Step{{Config: tenResources(2), Waves: [][]string{
		{"create certificate.web", "delete server.a", "delete server.b"},
		{"update balancer.web", "delete subnet.a", "delete subnet.b"},
		{"update alarm.web", "delete network.main"},
		{"delete certificate.web", "create network.main"},
		{"create subnet.a", "create subnet.b"},
		{"create server.a", "create server.b"},
		{"update record.a", "update record.b"},
	}}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := c.Play(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
