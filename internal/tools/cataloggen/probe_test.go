package main

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
)

var serverSchema = &tfjson.SchemaBlock{
	Attributes: map[string]*tfjson.SchemaAttribute{
		"id":       {AttributeType: cty.String, Optional: true, Computed: true},
		"revision": {AttributeType: cty.Number, Computed: true},
		"name":     {AttributeType: cty.String, Required: true},
		"tier":     {AttributeType: cty.String, Required: true},
		"zone":     {AttributeType: cty.String, Optional: true},
		"size":     {AttributeType: cty.Number, Optional: true},
		"note":     {AttributeType: cty.String, Optional: true},
	},
	NestedBlocks: map[string]*tfjson.SchemaBlockType{
		"disk": {NestingMode: tfjson.SchemaNestingModeList, Block: &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{
			"image": {AttributeType: cty.String, Required: true},
			"label": {AttributeType: cty.String, Optional: true},
		}}},
	},
}

func pathTo(names ...string) (path wirePath) {
	for _, name := range names {
		path.Steps = append(path.Steps, struct{ AttributeName string }{name})
	}
	return path
}

// planServer plays a provider that has each kind of behavior once.
func planServer(m method, r request) (answer response, _ error) {
	config, _ := r.Config.decode()
	if tier := config["tier"]; tier != "gold" && tier != "iron" && !isUnknown(tier) {
		answer.Diagnostics = []diagnostic{{Severity: "ERROR", Summary: `expected tier to be one of ["iron" "gold"]`, Attribute: pathTo("tier")}}
	}
	if m == validate || answer.Diagnostics != nil {
		return answer, nil
	}
	prior, _ := r.PriorState.decode()
	planned, _ := r.ProposedNewState.decode()
	if planned["note"] == nil {
		planned["note"] = "none"
	}
	if prior == nil {
		planned["id"], planned["revision"] = &unknown{}, &unknown{}
	} else if !same(prior["tier"], planned["tier"]) {
		planned["revision"] = &unknown{}
	}
	answer.RequiresReplace = []wirePath{pathTo("name"), pathTo("disk", "image")} // even where they do not change
	if !isUnknown(planned["zone"]) {
		answer.RequiresReplace = append(answer.RequiresReplace, pathTo("zone"))
	}
	if same(planned["size"], 1) || isUnknown(planned["size"]) { // it cannot shrink
		answer.RequiresReplace = append(answer.RequiresReplace, pathTo("size"))
	}
	answer.PlannedState = *encodeValue(planned)
	return answer, nil
}

func TestProbeLearnsAProvider(t *testing.T) {
	types := map[string]cty.Type{"disk": cty.List(cty.EmptyObject)}
	for name, a := range serverSchema.Attributes {
		types[name] = a.AttributeType
	}
	seen := probe(planServer, "server", serverSchema, cty.Object(types))
	got := conclude(plan.Behavior{}, rootField(serverSchema), seen)
	want := plan.Behavior{
		ReplaceOn:          []string{"disk.image", "name", "zone"},
		InPlace:            []string{"disk.label", "note", "tier"},
		InPlaceWhenUnknown: []string{"zone"},
		ReplaceWhenUnknown: []string{"size"},
		Defaults:           map[string]cty.Value{"note": cty.StringVal("none")},
		Recomputed:         map[string][]string{"revision": {"tier"}},
	}
	if diff := cmp.Diff(want, got, cmp.Comparer(cty.Value.RawEquals), cmp.Comparer(cty.Type.Equals)); diff != "" {
		t.Error(diff)
	}
}

func TestProbeGivesUpOnAProviderThatKeepsCrashing(t *testing.T) {
	calls := 0
	crash := func(method, request) (response, error) {
		calls++
		return response{}, errors.New("crashed")
	}
	schema := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{"name": serverSchema.Attributes["name"]}}
	seen := probe(crash, "server", schema, cty.Object(map[string]cty.Type{"name": cty.String}))
	got := conclude(plan.Behavior{}, rootField(schema), seen)
	if learned := slices.Concat(got.ReplaceOn, got.InPlace); len(learned) > 0 || calls > maxCrashes {
		t.Errorf("learned %v in %d calls", learned, calls)
	}
}

func TestSuggestion(t *testing.T) {
	for _, test := range []struct {
		valueType cty.Type
		complaint string
		want      pair
	}{
		{cty.String, `expected mode to be one of ["TWO WORDS" "" "MODE_UNSPECIFIED" "B"], got x`, pair{"B", "TWO WORDS"}},
		{cty.Set(cty.String), "Given Value: x\nValid Values: [on off]", pair{"off", "on"}},
		{cty.String, `value must be one of: ["only"], got: "x"`, pair{"only", nil}},
		{cty.Number, "expected days to be one of [0 7 9], got 1", pair{7, 9}},
		{cty.Number, "expected seconds to be in the range (3600 - 43200), got 1", pair{3600, 3601}},
		{cty.String, `"x" is not a valid CIDR block`, pair{"10.1.0.0/16", "10.2.0.0/16"}},
		{cty.String, `"a": conflicts with b`, pair{}},
	} {
		if got, _ := suggestion(test.valueType, test.complaint); got != test.want {
			t.Errorf("%s: got %v, want %v", test.complaint, got, test.want)
		}
	}
}
