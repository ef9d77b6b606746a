package plan_test

import (
	"context"
	"fmt"
	"log"

	"github.com/applyorder/applyorder/plan"
)

// A plan is applied to give the state that the next one starts from.
func ExampleNew() {
	ctx := context.Background()
	resources := plan.Resources{
		"image.base": {Attrs: plan.Attrs{"version": 1}},
		"server.web": {Attrs: plan.Attrs{"image": plan.Ref("image.base.id")}, CreateBeforeDestroy: true},
	}
	input := plan.Input{
		Config:    resources,
		Behaviors: plan.Behaviors{"image": {ReplaceOn: []string{"version"}}, "server": {ReplaceOn: []string{"image"}}},
	}
	first, err := plan.New(ctx, input)
	if err != nil {
		log.Fatal(err)
	}
	if input.State, err = first.Next(ctx, nil); err != nil {
		log.Fatal(err)
	}

	input.Config = resources.With(plan.Resources{"image.base": {Attrs: plan.Attrs{"version": 2}}})
	second, err := plan.New(ctx, input)
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range second.Changes {
		fmt.Printf("%s: %s, for %v\n", change.Address, change.Action, change.ReplacePaths)
	}
	// Output:
	// image.base: create then delete, for [version]
	// server.web: create then delete, for [image]
}

func ExampleParseAddress() {
	address, err := plan.ParseAddress(`module.app["eu"].aws_instance.web[0]`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(address.Module(), address.Type(), address.Key(), address.Block())
	// Output: module.app["eu"] aws_instance [0] module.app.aws_instance.web
}
