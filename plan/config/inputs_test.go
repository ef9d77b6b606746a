package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
)

const declarations = `
variable "text" {}
variable "list" { type = list(any) }
`

func TestVariables(t *testing.T) {
	file := func(name, src string) Input { return VarFile(name, []byte(src)) }
	for _, c := range []struct {
		name, files string
		environ     []string
		inputs      []Input
		want        string
	}{
		{name: "environment", environ: []string{"TF_VAR_text=[a=b]", "TF_VAR_list=[1]", "TF_VAR_other=1", "text=2"}, want: `{ list = [1] text = "[a=b]" }`},
		{name: "files beat the environment", environ: []string{"TF_VAR_list=["}, files: "-- terraform.tfvars --\nlist = []\nother = 1", want: `{ list = [] }`},
		{name: "JSON follows", files: "-- terraform.tfvars.json --\n\ufeff{\"text\": \"${x}\"}\n-- terraform.tfvars --\ntext = 1", want: `{ text = "$${x}" }`},
		{name: "automatic files by name", files: "-- terraform.tfvars --\ntext = 1\nlist = 1\n-- b.auto.tfvars --\ntext = 3\n-- a.auto.tfvars.json --\n{\"text\": 2, \"list\": 2}\n-- z.tfvars --\ntext = 4", want: `{ list = 2 text = 3 }`},
		{name: "flags in order", files: "-- a.auto.tfvars --\ntext = 1", inputs: []Input{Var("list=["), file("f", "\ufefflist = [2]\r\ntext = 2\r\n"), Var("text=")}, want: `{ list = [2] text = "" }`},
		{name: "undeclared", inputs: []Input{Var("other=1")}, want: "Value for undeclared variable"},
		{name: "no name", inputs: []Input{Var("secret")}, want: "Invalid -var option"},
		{name: "bad flag", inputs: []Input{Var("list=[secret]")}, want: "<value for var.list>:1: Variables not allowed"},
		{name: "bad file", inputs: []Input{file("f", "\ntext = \"${secret()}\"")}, want: "f:2: Function calls not allowed"},
		{name: "bad JSON", inputs: []Input{file("f.json", `{"text": secret}`)}, want: "f.json:1: Invalid JSON keyword"},
		{name: "block", inputs: []Input{file("f", `secret {}`)}, want: "f:1: Invalid variable definition"},
	} {
		t.Run(c.name, func(t *testing.T) {
			values, err := Variables(mustLoad(t, declarations, Options{}), filesOf(c.files), ".", c.environ, c.inputs...)
			got := showValue(cty.ObjectVal(values))
			if err != nil {
				got = faults(err)
				e := err.(*plan.SourceError) //nolint:errorlint // The type itself is the promise.
				if text := fmt.Sprint(e.Diagnostics.Errs()); e.Files != nil || strings.Contains(strings.ReplaceAll(text, "hold secrets", ""), "secret") {
					t.Errorf("the error shows the source: %s", text)
				}
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
