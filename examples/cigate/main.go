// Command cigate fails a CI job over a saved plan that cannot be applied, or that breaks a team's own
// rule: here, that no replacement deletes the old object before the new one exists.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/catalog"
	"github.com/applyorder/applyorder/plan/planfile"
	"github.com/applyorder/applyorder/simulate"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: cigate PLAN")
	}
	saved, err := planfile.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	result, err := simulate.Run(context.Background(), saved, simulate.Options{Catalog: catalog.Builtin()})
	if err != nil {
		log.Fatal(err)
	}
	found := objections(result)
	for _, objection := range found {
		fmt.Println(objection)
	}
	if len(found) > 0 {
		os.Exit(2)
	}
	fmt.Println("The plan may be applied.")
}

func objections(result *simulate.Result) (found []string) {
	for _, cycle := range result.Graph.Cycles() {
		found = append(found, fmt.Sprint("These operations wait for each other: ", cycle.Knot))
	}
	for _, finding := range result.Findings {
		if finding.Certainty == simulate.Certain {
			found = append(found, finding.Summary())
		}
	}
	for _, change := range result.Plan.Changes {
		if change.Action == plan.DeleteThenCreate {
			found = append(found, fmt.Sprintf("%s is deleted before its replacement exists.", change.Address))
		}
	}
	return found
}
