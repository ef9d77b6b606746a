package plan_test

import (
	"fmt"
	"testing"

	"github.com/applyorder/applyorder/plan"
)

func moved(from, to string) source {
	return source(fmt.Sprintf("moved {\n from = %s\n to = %s\n}\n", from, to))
}

func TestMoves(t *testing.T) {
	const a, b, c source = "resource disk a {}\n", "resource disk b {}\n", "resource disk c {}\n"
	const twoA, twoB source = "resource disk a { count = 2 }\n", "resource disk b { count = 2 }\n"
	const keyed source = "resource disk a { for_each = toset([\"x\"]) }\n"
	const twoModules source = "module m {\n source = \"./m\"\n count = 2\n}\n"
	changeTests{
		"a rename":             {a, b + moved("disk.a", "disk.b"), []string{"no-op disk.b from disk.a"}},
		"a rename without one": {a, b, []string{"delete disk.a", "create disk.b"}},
		"nothing to move":      {nil, b + moved("disk.a", "disk.b"), []string{"create disk.b"}},
		"a chain":              {a, c + moved("disk.b", "disk.c") + moved("disk.a", "disk.b"), []string{"no-op disk.c from disk.a"}},
		"with a replacement":   {a, "resource disk b { zone = 2 }\n" + moved("disk.a", "disk.b"), []string{"delete then create disk.b from disk.a"}},
		"onto a taken address": {a + b, b + moved("disk.a", "disk.b"), []string{"delete disk.a"}},
		"to no block":          {a, moved("disk.a", "disk.b"), []string{"delete disk.b from disk.a"}},
		"all instances":        {twoA, twoB + moved("disk.a", "disk.b"), []string{"no-op disk.b[0] from disk.a[0]", "no-op disk.b[1] from disk.a[1]"}},
		"an index to a key":    {twoA, keyed + moved("disk.a[1]", `disk.a["x"]`), []string{`no-op disk.a["x"] from disk.a[1]`, "delete disk.a[0]"}},
		"count is added":       {a, twoA, []string{"no-op disk.a[0] from disk.a", "create disk.a[1]"}},
		"count is removed":     {twoA, a, []string{"no-op disk.a from disk.a[0]", "delete disk.a[1]"}},
		"for_each is added":    {a, keyed, []string{"delete disk.a", `create disk.a["x"]`}},
		"another index":        {a, twoA + moved("disk.a", "disk.a[1]"), []string{"create disk.a[0]", "no-op disk.a[1] from disk.a"}},
		"into a module":        {a, callModule + moved("disk.a", "module.m.disk.b") + "---\n" + b, []string{"no-op module.m.disk.b from disk.a"}},
		"a whole module": {
			"module old { source = \"./m\" }\n---\n" + a, callModule + moved("module.old", "module.m") + "---\n" + a,
			[]string{"no-op module.m.disk.a from module.old.disk.a"},
		},
		"in each module instance": {
			twoModules + "---\n" + a, twoModules + "---\n" + b + moved("disk.a", "disk.b"),
			[]string{"no-op module.m[0].disk.b from module.m[0].disk.a", "no-op module.m[1].disk.b from module.m[1].disk.a"},
		},
		"removed and kept": {
			callModule + "---\n" + a, source("removed {\n from = module.m\n lifecycle { destroy = false }\n}"), []string{"forget module.m.disk.a"},
		},
		"removed and deleted": {a, source("removed {\n from = disk.a\n lifecycle { destroy = true }\n}"), []string{"delete disk.a"}},
	}.run(t)
}

func TestTargetsMustCoverAMove(t *testing.T) {
	input := plan.Input{Config: plan.Resources{"disk.b": {MovedFrom: "disk.a"}}, State: stateOf(t, plan.Resources{"disk.a": {}})}
	input.Targets = []plan.Address{address(t, "disk.b")}
	_, err := plan.New(t.Context(), input)
	expectError(t, err, "disk.a moves to disk.b")
	input.Targets = append(input.Targets, address(t, "disk.a"))
	expectChanges(t, mustPlan(t, input), "no-op disk.b from disk.a")
}

func TestImports(t *testing.T) {
	const block source = "resource disk a { zone = 1 }\n"
	importTo := func(to string) source { return source("import {\n id = \"d\"\n to = " + to + "\n}\n") }
	changeTests{
		"a new object":         {nil, block + importTo("disk.a"), []string{"no-op disk.a imported"}},
		"already in the state": {block, block + importTo("disk.a"), nil},
		"one instance":         {nil, "resource disk a { count = 2 }\n" + importTo("disk.a[1]"), []string{"create disk.a[0]", "no-op disk.a[1] imported"}},
		"into a module":        {nil, callModule + importTo("module.m.disk.a") + "---\n" + block, []string{"no-op module.m.disk.a imported"}},
		"for each": {
			nil, "resource disk a { for_each = { x = 1, y = 2 } }\n" + importTo("disk.a[each.key]\n for_each = { y = 2 }"),
			[]string{`create disk.a["x"]`, `no-op disk.a["y"] imported`},
		},
	}.run(t)
	p := mustPlan(t, plan.Input{Config: block + importTo("disk.a")})
	if len(p.Assumptions) != 1 || p.Assumptions[0].Block != "disk.a" {
		t.Errorf("an import has the assumptions %v, want one for disk.a", p.Assumptions)
	}
}
