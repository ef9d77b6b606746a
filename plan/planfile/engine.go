package planfile

import (
	"bytes"
	"io"
	"slices"

	"github.com/applyorder/applyorder/internal/filekind"
	"github.com/applyorder/applyorder/plan"
)

// engineOfLockFile reads the comment above the plan's lock file, which the engine writes afresh even
// if there is no provider to lock. Version numbers overlap, and each engine can use the other's registry.
func (a *archive) engineOfLockFile() (engine plan.Engine, named bool) {
	if a.lock == nil {
		return plan.Terraform, false
	}
	r, err := a.lock.Open()
	if err != nil {
		return plan.Terraform, false
	}
	defer r.Close()
	head, _ := io.ReadAll(io.LimitReader(r, 100))
	if bytes.Contains(head, []byte(`"tofu init"`)) {
		return plan.OpenTofu, true
	}
	return plan.Terraform, bytes.Contains(head, []byte(`"terraform init"`))
}

func (b *body) setEngine(engine plan.Engine) error {
	var ok bool
	if b.Engine, ok = filekind.Engine(engine == plan.OpenTofu, b.EngineVersion); !ok {
		return damaged("it has no valid engine version")
	}
	if b.Engine == plan.OpenTofu && slices.ContainsFunc(b.Changes, func(c *plan.Change) bool { return c.Action == actions[actionOpen] }) {
		return unknown("action", actionOpen)
	}
	return nil
}
