package prefixes_test

import (
	"slices"
	"testing"

	"github.com/applyorder/applyorder/internal/prefixes"
	"github.com/applyorder/applyorder/plan"
)

func TestAroundAgreesWithContains(t *testing.T) {
	all := []plan.Address{{}}
	for _, text := range []string{"a.b", "a.bc", "a.b[1]", "a.b[10]", `a.b["x.y[0]"]`, `a.b["x"]`, "module.a", "module.ab", "module.a[1]", "module.a.a.b", "module.a[1].a.b[1]"} {
		address, err := plan.ParseAddress(text)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, address)
	}
	for _, inner := range all {
		found := slices.Collect(prefixes.Of(all).Around(inner.String()))
		for _, outer := range all {
			if got := slices.Contains(found, outer.String()); got != outer.Contains(inner) {
				t.Errorf("%q around %q: %t", outer, inner, got)
			}
		}
	}
}
