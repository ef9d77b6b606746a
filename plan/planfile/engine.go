package planfile

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/applyorder/applyorder/internal/filekind"
	"github.com/applyorder/applyorder/plan"
)

// lastWithOldRules is the last minor version of Terraform 1 that orders as [plan.Terraform15] does.
const lastWithOldRules = 5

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
	var major, minor int
	if _, err := fmt.Sscanf(b.EngineVersion, "%d.%d", &major, &minor); err != nil || !filekind.IsLabel(b.EngineVersion) {
		return damaged("it has no valid engine version")
	}
	switch b.Engine = engine; {
	case engine == plan.OpenTofu && slices.ContainsFunc(b.Changes, func(c *plan.Change) bool { return c.Action == plan.CreateThenForget }):
		return unknown("action", actionOpen)
	case engine == plan.Terraform && (major == 0 || major == 1 && minor <= lastWithOldRules):
		b.Engine = plan.Terraform15
	}
	return nil
}
