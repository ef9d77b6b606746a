package simulate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

// One change removes a notifier and the reference to it.
func ExampleChange() {
	ctx := context.Background()
	input := plan.Input{
		Behaviors: plan.Behaviors{"policy": {Holds: []string{"notifiers"}}},
		Config: plan.Resources{
			"notifier.pager": {},
			"policy.alerts":  {Attrs: plan.Attrs{"notifiers": plan.Ref("notifier.pager.id")}},
		},
	}
	first, err := simulate.Change(ctx, input, simulate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if input.State, err = first.Next(ctx); err != nil {
		log.Fatal(err)
	}

	input.Config = plan.Resources{"policy.alerts": {}}
	second, err := simulate.Change(ctx, input, simulate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("order:", second.Graph.Waves())
	for _, finding := range second.Findings {
		fmt.Printf("%s: %s\n", finding.Certainty, finding.Summary())
	}
	fmt.Println("never starts:", second.NeverStarted)
	// Output:
	// order: [[delete notifier.pager] [update policy.alerts]]
	// certain: notifier.pager is deleted while policy.alerts still uses it.
	// never starts: [update policy.alerts]
}
