package plan

import (
	"fmt"

	"github.com/applyorder/applyorder/internal/engine"
)

// Engine selects the rules that planning and ordering follow.
type Engine uint8

// The engines.
const (
	Terraform   Engine = iota // "terraform"
	OpenTofu                  // "opentofu"
	Terraform15               // "terraform-1.5"
)

// String returns the name that [Engine.UnmarshalText] reads.
func (e Engine) String() string { return [...]string{"terraform", "opentofu", "terraform-1.5"}[e] }

// ComparedVersion returns the release whose real behaviour the rules were compared with.
func (e Engine) ComparedVersion() string { return [...]string{"1.15.5", "1.11.5", "1.5.7"}[e] }

// MarshalText implements encoding.TextMarshaler.
func (e Engine) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (e *Engine) UnmarshalText(text []byte) error {
	for known := range Terraform15 + 1 {
		if known.String() == string(text) {
			*e = known
			return nil
		}
	}
	return fmt.Errorf("the engines are %s, %s and %s", Terraform, OpenTofu, Terraform15)
}

func (e Engine) rules() engine.Rules {
	switch e {
	case OpenTofu:
		return engine.OpenTofu()
	case Terraform15:
		return engine.Terraform15()
	}
	return engine.Rules{}
}
