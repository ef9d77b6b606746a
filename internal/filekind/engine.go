package filekind

import (
	"fmt"
	"strings"

	"github.com/applyorder/applyorder/plan"
)

// lastWithOldRules is the last minor version of Terraform 1 that is taken to order as
// [plan.Terraform15] does. 1.5.7 does and 1.7.5 does not; 1.6 was never compared.
const lastWithOldRules = 5

// Engine returns the rules of the engine that wrote a file. It reports false if version is none.
func Engine(openTofu bool, version string) (plan.Engine, bool) {
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	valid := err == nil && IsLabel(version)
	switch {
	case openTofu:
		return plan.OpenTofu, valid
	case major == 0 || major == 1 && minor <= lastWithOldRules:
		return plan.Terraform15, valid
	}
	return plan.Terraform, valid
}

// IsLabel reports whether a version or a deposed key has only the characters that engines write there, and so is safe to print.
func IsLabel(text string) bool {
	return strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.+-") == ""
}
