package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

func TestValuesThatGrowAreRefused(t *testing.T) {
	for _, c := range []struct {
		name, step string
		steps      int
	}{
		{"tree", "[%[1]s, %[1]s]", 60},
		{"text", `"${%[1]s}${%[1]s}"`, 60},
		{"depth", "[%s]", 1100},
	} {
		t.Run(c.name, func(t *testing.T) {
			src := "locals {\n  v0 = \"x\"\n"
			for i := range c.steps {
				src += fmt.Sprintf("  v%d = %s\n", i+1, fmt.Sprintf(c.step, fmt.Sprint("local.v", i)))
			}
			parsed, err := config.Parse(src + "}\n")
			if err != nil {
				t.Fatal(err)
			}
			if _, err := plan.New(t.Context(), plan.Input{Config: parsed}); err == nil || !strings.Contains(err.Error(), "Value too large") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestArgumentsThatGrowAreRefused(t *testing.T) {
	chain := plan.Resources{"disk.v0": {Attrs: plan.Attrs{"zone": "x"}}}
	for i := range 26 {
		chain[fmt.Sprint("disk.v", i+1)] = plan.Resource{Attrs: plan.Attrs{"zone": plan.Expr(fmt.Sprintf(`"${disk.v%d.zone}${disk.v%[1]d.zone}"`, i))}}
	}
	_, err := plan.New(t.Context(), plan.Input{Config: chain})
	expectError(t, err, "Value too large")
}
