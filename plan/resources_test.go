package plan_test

import (
	"math"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
)

func zone(value any) plan.Attrs { return plan.Attrs{"zone": value} }

func TestGoValues(t *testing.T) {
	one := plan.Resources{"disk.a": {Attrs: zone(1)}}
	follower := plan.Resources{"disk.b": {Attrs: zone(plan.Ref("disk.a.id"))}}
	module := func(value any) plan.Resources {
		return plan.Resources{
			"module.m": {Attrs: zone(value), Module: plan.Resources{
				"disk.a":    {Attrs: zone(plan.Ref("var.zone"))},
				"output.id": {Attrs: plan.Attrs{"value": plan.Ref("disk.a.id")}},
			}},
			"disk.b": {Attrs: plan.Attrs{"copies": plan.Ref("module.m.id")}},
		}
	}
	lookup := plan.Resources{"data.zone.z": {DependsOn: []string{"disk.a"}}, "disk.b": {Attrs: zone(plan.Ref("data.zone.z.name"))}}
	changeTests{
		"an update":      {one, plan.Resources{"disk.a": {Attrs: plan.Attrs{"zone": 1, "size": 2}}}, []string{"update disk.a"}},
		"a replacement":  {one, plan.Resources{"disk.a": {Attrs: zone(2)}}, []string{"delete then create disk.a"}},
		"the flag":       {one, plan.Resources{"disk.a": {Attrs: zone(2), CreateBeforeDestroy: true}}, []string{"create then delete disk.a"}},
		"a delete":       {one, one.Without("disk.a"), []string{"delete disk.a"}},
		"a forget":       {one, plan.Resources{"disk.a": {Forget: true}}, []string{"forget disk.a"}},
		"a move":         {one, plan.Resources{"disk.b": {Attrs: zone(1), MovedFrom: "disk.a"}}, []string{"no-op disk.b from disk.a"}},
		"an import":      {nil, plan.Resources{"disk.a": {Import: "d-1"}}, []string{"no-op disk.a imported"}},
		"one ignored":    {one, plan.Resources{"disk.a": {Attrs: zone(2), IgnoreChanges: []string{"zone"}}}, nil},
		"all ignored":    {one, plan.Resources{"disk.a": {Attrs: plan.Attrs{"size": 2}, IgnoreChanges: []string{"all"}}}, nil},
		"count":          {nil, plan.Resources{"disk.a": {Count: 2}, "disk.b": {Count: 0}}, []string{"create disk.a[0]", "create disk.a[1]"}},
		"count as text":  {nil, plan.Resources{"disk.a": {Count: plan.Expr("max(0, 1)")}}, []string{"create disk.a[0]"}},
		"a list of keys": {nil, plan.Resources{"disk.a": {ForEach: []string{"y", "x"}}}, []string{`create disk.a["x"]`, `create disk.a["y"]`}},
		"a map of keys": {
			plan.Resources{"disk.a": {ForEach: map[string]int{"x": 1, "y": 1}, Attrs: zone(plan.Ref("each.value"))}},
			plan.Resources{"disk.a": {ForEach: map[string]int{"x": 1, "y": 2}, Attrs: zone(plan.Ref("each.value"))}},
			[]string{`delete then create disk.a["y"]`},
		},
		"a reference": {
			one.With(follower), follower.With(plan.Resources{"disk.a": {Attrs: zone(2)}}),
			[]string{"delete then create disk.a", "delete then create disk.b"},
		},
		"an id that stays": {
			one.With(follower), follower.With(plan.Resources{"disk.a": {Attrs: plan.Attrs{"zone": 1, "size": 2}}}),
			[]string{"update disk.a"},
		},
		"a trigger": {
			one.With(plan.Resources{"disk.b": {}}),
			plan.Resources{"disk.a": {Attrs: plan.Attrs{"zone": 1, "size": 2}}, "disk.b": {ReplaceTriggeredBy: []string{"disk.a"}}},
			[]string{"update disk.a", "delete then create disk.b"},
		},
		"a module": {module(1), module(2), []string{"update disk.b", "delete then create module.m.disk.a"}},
		"a deferred read": {
			one.With(lookup), lookup.With(plan.Resources{"disk.a": {Attrs: plan.Attrs{"zone": 1, "size": 2}}}),
			[]string{"read data.zone.z", "update disk.a", "delete then create disk.b"},
		},
	}.run(t)
}

func TestGoValuesOfEachType(t *testing.T) {
	type name string
	for _, test := range []struct {
		value any
		want  cty.Value
	}{
		{"${text}", cty.StringVal("${text}")},
		{name("a"), cty.StringVal("a")},
		{true, cty.True},
		{int8(-1), cty.NumberIntVal(-1)},
		{uint(1), cty.NumberIntVal(1)},
		{0.5, cty.NumberFloatVal(0.5)},
		{nil, cty.NullVal(cty.DynamicPseudoType)},
		{plan.Unknown, cty.DynamicVal},
		{cty.ListValEmpty(cty.Bool), cty.ListValEmpty(cty.Bool)},
		{hcl.StaticExpr(cty.False, hcl.Range{}), cty.False},
		{[]any{[1]bool{true}, plan.Expr(`upper("a")`)}, cty.TupleVal([]cty.Value{cty.TupleVal([]cty.Value{cty.True}), cty.StringVal("A")})},
		{plan.Attrs{"a b": 1}, cty.ObjectVal(map[string]cty.Value{"a b": cty.NumberIntVal(1)})},
	} {
		p := mustPlan(t, plan.Input{Config: plan.Resources{"disk.a": {Attrs: zone(test.value)}}})
		if got := p.Changes[0].After.Get("zone"); !got.RawEquals(test.want) {
			t.Errorf("%#v became %#v", test.value, got)
		}
	}
}

func TestGoValuesSelectProviders(t *testing.T) {
	p := mustPlan(t, plan.Input{Config: plan.Resources{
		"provider.cloud.west": {},
		"cloud_disk.a":        {},
		"cloud_disk.b":        {Provider: "cloud.west"},
		"module.m":            {Provider: "cloud.west", Module: plan.Resources{"cloud_disk.c": {}}},
	}})
	for i, want := range []string{"provider.cloud", "provider.cloud.west", "provider.cloud.west"} {
		if c := p.Changes[i]; c.Provider.String() != want {
			t.Errorf("%s has %s, want %s", c.Address, c.Provider, want)
		}
	}
}

func TestWithAndWithoutCopy(t *testing.T) {
	original := plan.Resources{"disk.a": {Count: 1}}
	edited := original.With(plan.Resources{"disk.a": {Count: 2}, "disk.b": {}}).Without("disk.b")
	if original.Without("disk.a"); len(original) != 1 || original["disk.a"].Count != 1 || len(edited) != 1 || edited["disk.a"].Count != 2 {
		t.Errorf("the original is %v and the copy %v", original, edited)
	}
}

func TestBadGoValues(t *testing.T) {
	endlessValue, endlessModule := plan.Attrs{}, plan.Resources{}
	endlessValue["self"], endlessModule["module.m"] = endlessValue, plan.Resource{Module: endlessModule}
	for want, c := range map[string]plan.Resources{
		"disk.a refers to disk.dat, which is not declared. Did you mean disk.data?": {"disk.a": {DependsOn: []string{"disk.dat"}}, "disk.data": {}},
		"disk.a refers to network.main, which is not declared":                      {"disk.a": {Attrs: zone(plan.Ref("network.main.id"))}},
		"disk.a refers to disk.gone, which is not declared":                         {"disk.a": {ReplaceTriggeredBy: []string{"disk.gone"}}},

		`disk: "disk" is not an address`:                      {"disk": {}},
		"disk.a[0]: a key is the address of a block":          {"disk.a[0]": {}},
		"module.m.disk.a: a key is the address of a block":    {"module.m.disk.a": {}},
		"var.x: var is no resource type":                      {"var.x": {}},
		"disk.a: a block of this kind has no Module":          {"disk.a": {Module: plan.Resources{}}},
		"module.m: a block of this kind has no lifecycle":     {"module.m": {CreateBeforeDestroy: true}},
		"data.a.b: a block of this kind has no Import":        {"data.a.b": {Import: "x"}},
		"provider.aws: a block of this kind has no Count":     {"provider.aws": {Count: 2}},
		"provider.aws: a block of this kind has no DependsOn": {"provider.aws": {DependsOn: []string{"disk.a"}}},
		"set Input.Functions":                                 {"disk.a": {Attrs: plan.Attrs{"zone": plan.Expr(`upper("a")`)}}},
		"disk.a: a block has either Count or ForEach":         {"disk.a": {Count: 1, ForEach: []string{"x"}}},
		"The count of disk.a must be a whole number":          {"disk.a": {Count: -1}},
		"The for_each of disk.a must be a map":                {"disk.a": {ForEach: []int{1}}},
		"The count of disk.a depends on values":               {"disk.a": {Count: plan.Unknown}},
		"disk.a: zone: a struct {} cannot be a value":         {"disk.a": {Attrs: zone(struct{}{})}},
		"disk.a: zone: a map[int]int cannot be a value":       {"disk.a": {Attrs: zone([]any{map[int]int{}})}},
		"disk.a: zone: a float64 cannot be a value":           {"disk.a": {Attrs: zone(math.NaN())}},
		`disk.a: zone: "1 +" is not an expression`:            {"disk.a": {Attrs: zone(plan.Expr("1 +"))}},
		`disk.a: "a b" is not a reference`:                    {"disk.a": {DependsOn: []string{"a b"}}},
		`disk.a: "tags[" is not a reference`:                  {"disk.a": {IgnoreChanges: []string{"tags["}}},
		`disk.a: "old" is not an address`:                     {"disk.a": {MovedFrom: "old"}},
		`output.id: an output needs Attrs{"value": ...}`:      {"output.id": {}},
		`module.m: x: "x" is not an address`:                  {"module.m": {Module: plan.Resources{"x": {}}}},
		`module.m has no output named "id"`:                   {"module.m": {}, "disk.a": {Attrs: zone(plan.Ref("module.m.id"))}},
		"the value is nested more than 100 deep":              {"disk.a": {Attrs: endlessValue}},
		"modules are nested more than 100 deep":               endlessModule,
	} {
		_, err := plan.New(t.Context(), plan.Input{Config: c})
		expectError(t, err, want)
	}
}
