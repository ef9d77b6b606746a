package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// TestEveryTypeIsConsistent checks the paths that go into lists.
func TestPlanningNamesWhatExists(t *testing.T) {
	c, seen := Builtin(), map[string]bool{}
	for line := range strings.Lines(string(planning)) {
		name := strings.TrimSuffix(line, "\n")
		if name == "" || strings.ContainsAny(name[:1], "#\t") {
			continue
		}
		if seen[name] {
			t.Errorf("%s has two sections, and only the first is read", name)
		}
		seen[name] = true
		b := lookUp(t, c, name)
		for _, path := range slices.Concat(slices.Collect(maps.Keys(b.Same)), slices.Collect(maps.Keys(b.Refresh)), slices.Collect(maps.Keys(b.Defaults))) {
			if !hasPath(b.Type, path) {
				t.Errorf("%s has no attribute %s", name, path)
			}
		}
	}
}

func TestComparisons(t *testing.T) {
	for _, test := range []struct{ how, configured, same, other string }{
		{"case", "Mon", "mon", "tue"},
		{"space", "key\n", "key", "k ey"},
		{"domain", "A.test.", "a.test", "b.test"},
		{"protocol", "all", "-1", "1"},
		{"version", "16", "16.3", "161"},
		{"link", "net", "projects/p/global/networks/net", "projects/p/global/networks/subnet"},
		{"containers", `[{"command": ["b", "a"]}]`, `[{"command": ["b", "a"], "cpu": 0}]`, `[{"command": ["a", "b"]}]`},
	} {
		if same := comparison(test.how); !same(test.configured, test.same) || same(test.configured, test.other) {
			t.Errorf("%s: %q should match %q and not %q", test.how, test.configured, test.same, test.other)
		}
	}
}
