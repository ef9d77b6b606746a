package graph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
)

func ExampleBuild() {
	p, err := plan.New(context.Background(), plan.Input{Config: plan.Resources{
		"network.main": {},
		"server.web":   {Count: 2, Attrs: plan.Attrs{"network": plan.Ref("network.main.id")}},
		"record.www":   {DependsOn: []string{"server.web"}},
	}})
	if err != nil {
		log.Fatal(err)
	}
	g := graph.Build(p)
	for _, wave := range g.Waves() {
		fmt.Println(wave)
	}
	operations := g.Operations()
	fmt.Println(g.Why(operations[1], operations[0]))
	// Output:
	// [create network.main]
	// [create server.web[0] create server.web[1]]
	// [create record.www]
	// create server.web[0] waits for create network.main, because server.web.network refers to network.main
}
