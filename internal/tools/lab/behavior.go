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
	return config.ParseBehaviors(behaviorFile, "lab.behavior.hcl")
}
