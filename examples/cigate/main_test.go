package main

import (
	"slices"
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

func TestObjections(t *testing.T) {
	results, err := ordertest.Case{
		Behaviors: plan.Behaviors{"server": {Holds: []string{"disk"}}},
		Steps: []ordertest.Step{
			{Config: plan.Resources{"disk.a": {}, "server.a": {Attrs: plan.Attrs{"disk": plan.Ref("disk.a.id")}}}},
			{Replace: []string{"server.a"}},
			{Config: plan.Resources{"server.a": {}}, Findings: []string{"in_use: delete disk.a"}},
		},
	}.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]string{
		nil,
		{"server.a is deleted before its replacement exists."},
		{"disk.a is deleted while server.a still uses it."},
	} {
		if got := objections(results[i]); !slices.Equal(got, want) {
			t.Errorf("step %d has the objections %q, want %q", i+1, got, want)
		}
	}
}
