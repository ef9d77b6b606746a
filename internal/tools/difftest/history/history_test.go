package history

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/applyorder/applyorder/plan"
)

// TestFeatures checks that every file parses, and that each engine gets the features that it accepts and no others.
func TestFeatures(t *testing.T) {
	common := []string{"import {", "check \"", "moved {", "local-exec", "validation {", "sensitive(", "configuration_aliases", "-target=", "-replace=", "-destroy"}
	modern := []string{"ephemeral \"", "removed {", "secret "}
	tofu := []string{"enabled ", "-exclude=", `"spare"`, "main.tofu"}
	all := slices.Concat(common, modern, tofu)
	for engine, want := range map[plan.Engine][]string{plan.Terraform15: common, plan.Terraform: slices.Concat(common, modern), plan.OpenTofu: all} {
		var text []byte
		for seed := range uint64(80) {
			h := Generate(engine, seed)
			for i, s := range h.Steps {
				for name, content := range h.Files(i) {
					if _, diags := hclsyntax.ParseConfig(content, name, hcl.InitialPos); diags.HasErrors() {
						t.Fatalf("seed %d: %v", seed, diags)
					}
					text = append(append(text, name...), content...)
				}
				for _, arg := range s.Args {
					text = append(text, arg...)
				}
			}
		}
		got := slices.DeleteFunc(slices.Clone(all), func(feature string) bool { return !bytes.Contains(text, []byte(feature)) })
		if !slices.Equal(got, want) {
			t.Errorf("engine %v: got %q, want %q", engine, got, want)
		}
	}
}

func TestSameSeedSameHistory(t *testing.T) {
	for seed := range uint64(20) {
		a, b := Generate(plan.OpenTofu, seed), Generate(plan.OpenTofu, seed)
		if !reflect.DeepEqual(a, b) || !reflect.DeepEqual(a.Files(1), b.Files(1)) {
			t.Errorf("seed %d gave two histories", seed)
		}
	}
}

func TestShrink(t *testing.T) {
	fails := func(h History) bool {
		for i := range h.Steps {
			if bytes.Contains(h.Files(i)["main.tf"], []byte("create_before_destroy = true")) {
				return true
			}
		}
		return false
	}
	shrunk := 0
	for seed := range uint64(10) {
		if h := Generate(plan.Terraform, seed); fails(h) {
			shrunk++
			steps := Shrink(h, fails).Steps
			if b := steps[0].Blocks; len(steps) != 1 || len(b) != 1 || !slices.Equal(b[0].Traits, []Trait{createFirst}) || len(b[0].Links) > 0 {
				t.Errorf("seed %d: shrunk to %+v, want one block with the flag", seed, steps)
			}
		}
	}
	if shrunk == 0 {
		t.Error("no history had the flag")
	}
}
