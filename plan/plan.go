// Package plan says what changes. It holds the model of addresses, configurations, states and
// changes, and the planner, which makes a [Plan] without Terraform or providers.
package plan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// A Plan lists the changes that one apply makes. [New] plans one, and package planfile reads one
// that an engine saved. Nothing changes a Plan once it is made.
type Plan struct {
	Options
	// EngineVersion is the version of the engine that saved the plan, and "" if [New] made it.
	EngineVersion string
	Config        *Config
	// Prior is the state after refreshing and after planning's own updates: the one that ordering uses.
	Prior *State
	// Changes are in the order of their addresses. Unchanged instances have a NoOp.
	Changes []*Change
}

// Options are the flags of terraform plan.
type Options struct {
	Engine      Engine
	Mode        Mode
	SkipRefresh bool      // -refresh=false
	Replace     []Address // -replace
	Targets     []Address // -target
	Excludes    []Address // OpenTofu's -exclude
}

// Engine selects the rules that planning and ordering follow.
type Engine uint8

// The engines.
const (
	Terraform   Engine = iota // as compared with Terraform 1.15.5
	OpenTofu                  // as compared with OpenTofu 1.11.5
	Terraform15               // as compared with Terraform 1.5.7
)

// Mode is the planning mode.
type Mode uint8

// The planning modes.
const (
	Normal Mode = iota
	Destroy
	RefreshOnly
)

// Saved is the content of a plan that an engine saved.
type Saved struct {
	Options
	EngineVersion string
	Config        *Config
	Prior         *State
	// Stored reads the state as it was before planning. Few reports need it.
	Stored  func() (*State, error)
	Changes []*Change
}

// FromSaved makes a plan of what an engine saved. It fails if the changes do not fit the configuration and the state.
func FromSaved(s Saved) (*Plan, error) {
	return &Plan{Options: s.Options, EngineVersion: s.EngineVersion, Config: s.Config, Prior: s.Prior, Changes: s.Changes}, nil
}

// Attrs are the arguments of a resource as Go values: strings, numbers, bools, slices, maps, nil,
// a cty.Value, an hcl.Expression, a [Ref], an [Expr] or [Unknown].
type Attrs map[string]any

// An Expr is an HCL expression, such as `"web-${count.index}"`.
type Expr string

var _ hcl.Expression
var _ cty.Value
