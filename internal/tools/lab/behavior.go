package lab

import (
	_ "embed" // for the behavior file

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

//go:embed lab.behavior.hcl
var behaviorFile []byte

// Behaviors describes the provider and its cloud to the planner.
func Behaviors() (plan.Behaviors, error) {
	behaviors, err := config.ParseBehaviors(behaviorFile, "lab.behavior.hcl")
	if err == nil {
		thing := behaviors["lab_thing"]
		thing.WriteOnly = []string{"secret"}
		behaviors["lab_thing"] = thing
	}
	return behaviors, err
}
