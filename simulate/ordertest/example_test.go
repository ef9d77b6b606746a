package ordertest_test

import (
	"context"
	"fmt"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

// A test calls Run, which reports this error. The expectation here is a common one, and wrong.
func ExampleCase_Play() {
	_, err := ordertest.Case{Steps: []ordertest.Step{
		{Config: plan.Resources{
			"group.tuned":  {},
			"cluster.main": {Attrs: plan.Attrs{"size": 1}, DependsOn: []string{"group.tuned"}},
		}},
		{
			Config: plan.Resources{"cluster.main": {Attrs: plan.Attrs{"size": 2}}},
			Before: [][]string{{"update cluster.main", "delete group.tuned"}},
		},
	}}.Play(context.Background())
	fmt.Println(err)
	// Output:
	// step 2:
	// want update cluster.main before delete group.tuned, but it comes after
	//     update cluster.main waits for delete group.tuned, because the state records that cluster.main depends on group.tuned, and deletes come before creates and updates
	// The waves are:
	//     {"delete group.tuned"},
	//     {"update cluster.main"},
}
