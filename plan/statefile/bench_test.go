package statefile_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/applyorder/applyorder/plan/statefile"
)

// generate returns a state of n resources, indented as Terraform does. Each depends on the reach before it.
func generate(n, reach int) []byte {
	var names []string
	var resources []any
	for i := range n {
		name := fmt.Sprint("r", i)
		resources = append(resources, map[string]any{
			"mode": "managed", "type": "terraform_data", "name": name, "provider": `provider["terraform.io/builtin/terraform"]`,
			"instances": []any{map[string]any{
				"attributes":           map[string]any{"id": name, "input": jsontext.Value(`{"value":["a",1],"type":["tuple",["string","number"]]}`), "triggers_replace": nil},
				"sensitive_attributes": []any{},
				"dependencies":         slices.Sorted(slices.Values(names[max(i-reach, 0):])),
			}},
		})
		names = append(names, "terraform_data."+name)
	}
	data, _ := json.Marshal(map[string]any{"version": 4, "resources": resources}, json.Deterministic(true), jsontext.WithIndent("  "))
	return data
}

func BenchmarkParse(b *testing.B) {
	for _, shape := range []struct {
		name     string
		n, reach int
	}{{"chain", 1000, 1000}, {"flat", 2000, 2}, {"flat", 20_000, 2}, {"flat", 200_000, 2}} {
		b.Run(fmt.Sprint(shape.name, "-", shape.n), func(b *testing.B) {
			data := generate(shape.n, shape.reach)
			for name, run := range map[string]func() error{
				"floor": func() error {
					_, err := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true)).ReadValue()
					return err
				},
				"read": func() error { _, err := statefile.Parse(data); return err },
				"decode": func() error {
					state, err := statefile.Parse(data)
					for _, o := range state.Objects() {
						o.Values.Get("id")
					}
					return err
				},
			} {
				b.Run(name, func(b *testing.B) {
					b.SetBytes(int64(len(data)))
					b.ReportAllocs()
					for b.Loop() {
						if err := run(); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}
