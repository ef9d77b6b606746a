package plan_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

func TestSnippetsShowNoValue(t *testing.T) {
	for _, c := range []struct{ file, src, want string }{
		{"main.tf", "variable \"p\" {\n type = number\n default = \"hunter2\"\n}", "3:  default = …\n"},
		{"main.tf", "variable \"p\" {\r\n type = bool\r\n default = { hunter2 = 20202 }\r\n}", "3:  default = …"},
		{"main.tf", "\ufeffvariable \"p\" { default = hunter2 }", `variable "p" { default = … }`},
		{"main.tf", "variable \"p\" {\n type = bool\n default = <<X\nhunter2\nX\n}", "4: …"},
		{"main.tf", "variable \"p\" { default =", "default ="},
		{"main.tf", `resource "a" "b" { x = [sensitive("hunter2"), var.absent] } # hunter2`, `resource "a" "b" { x = [sensitive("…"), var.absent] } …`},
		{"main.tf", `locals { x = true ? "hunter2" : "é${var.absent}hunter2" }`, `true ? "…" : "…${var.absent}…" }`},
		{"main.tf", "locals {\n x = <<X\nhunter2${var.absent}\nX\n}", "…${var.absent}"},
		{"main.tf", "locals {\n x = \"open\n y = \"hunter2\"\n z = \"hunter2\"\n}", `x = "…`},
		{"main.tf", `locals { x = 'hunter2' }`, "x = …"},
		{"main.tf", `locals { x = ` + strings.Repeat("[", 5000), "[[…\n"},
		{"main.tf", strings.Repeat("\n", 300_000) + `locals { x = ["hunter2", var.absent] }`, "line 300001"},
		{
			"main.tf.json", `{"variable": {"p": {"default": {"hunter2": 20202}}}, "locals": {"x": "hunter2", "y": "${var.absent}"}}`,
			`{"default": …}}, "locals": {"x": "…", "y": "${var.absent}"}}`,
		},
	} {
		loaded, err := config.Load(fstest.MapFS{c.file: {Data: []byte(c.src)}}, ".", config.Options{})
		if err == nil {
			_, err = plan.New(t.Context(), plan.Input{Config: loaded})
		}
		fault, ok := errors.AsType[*plan.SourceError](err)
		if !ok {
			t.Errorf("%.80s: want a source error, got %v", c.src, err)
		} else if text := fault.Text(); !strings.Contains(text, c.want) || strings.Contains(text, "hunter2") || strings.Contains(text, "20202") {
			t.Errorf("want %q and no secret in:\n%s", c.want, text)
		}
	}
}
