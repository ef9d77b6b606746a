package plan_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

// grammar makes numbers (N), strings (S), lists (L) and maps (M), of which some are wrong. The first
// three rules of each end the recursion.
var grammar = map[string][]string{
	"N": {"count.index", "var.n", "2", "-1", "0.5", "(N + N)", "length(L)", "element(L, N)", "lookup(M, S, N)", "lookup(M, S)", "L[N]", "M[S]",
		"(N > 1 ? N : N)", "try(element(L, N), N)", "sensitive(N)", `"${N}"`, "element(M, N)", "lookup(L, N, N)", "element([L, N]...)", "{ a = N }.a",
		"convert(N, number)", "sum([for i in L : i * N])", "sum([for count in [{ index = 7 }] : N])", "sum([for var in [{ n = N }] : N])"},
	"S": {`"k0"`, `"k${count.index}"`, `"k${var.n}"`, `"k${N}"`, "sensitive(S)", "element(keys(M), N)"},
	"L": {"[3, 4, 5]", "[var.n, 1]", "range(var.n)", "[N, N]", "tolist(L)", "toset(L)", "values(M)", "sensitive(L)", "concat(L, L)", "[{ a = N }][*].a",
		"[for i, v in L : element(L, i) + v]", "[for v in L : N if v > N]"},
	"M": {"{ k0 = 1, k1 = 2 }", "{ k1 = var.n }", "{}", "tomap(M)", "sensitive(M)", "{ (S) = N }", `{ for i, v in L : "k${i}" => N }`},
}

var placeholder = regexp.MustCompile(`[NSLM]`)

func generate(random *rand.Rand, kind string, depth int) string {
	rules := grammar[kind]
	if depth == 0 {
		rules = rules[:3]
	}
	return placeholder.ReplaceAllStringFunc(rules[random.IntN(len(rules))], func(kind string) string { return generate(random, kind, depth-1) })
}

const repeatedTwice = `module "m" {
  source = "./m"
  count  = %d
  n      = count.index + 1
}
---
variable "n" {}
resource "disk" "d" {
  count = %d
  size  = %s
}
`

// The planner shares what instances have in common. HCL alone, for each instance anew, has to give the same.
func TestInstancesGetWhatHCLGives(t *testing.T) {
	const calls, instances = 2, 3
	random, functions, valid := rand.New(rand.NewPCG(1, 1)), config.Functions(), 0
	for range 1500 {
		text := generate(random, "N", 3)
		expr, diags := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatal(text, diags)
		}
		want := map[string]cty.Value{}
		for i := range calls * instances {
			value, faults := expr.Value(&hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{
				"var":   cty.ObjectVal(map[string]cty.Value{"n": cty.NumberIntVal(int64(1 + i/instances))}),
				"count": cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(int64(i % instances))}),
			}})
			want[fmt.Sprintf("module.m[%d].disk.d[%d]", i/instances, i%instances)], diags = value, append(diags, faults...)
		}
		p, err := plan.New(t.Context(), plan.Input{Config: source(fmt.Sprintf(repeatedTwice, calls, instances, text))})
		if (err != nil) != diags.HasErrors() {
			t.Fatalf("%s: the planner says %v, and HCL %v", text, err, diags)
		}
		if err != nil {
			continue
		}
		valid++
		for _, c := range p.Changes {
			if got := c.After.Get("size"); !got.RawEquals(want[c.Address.String()]) {
				t.Fatalf("%s in %s = %#v, want %#v", text, c.Address, got, want[c.Address.String()])
			}
		}
	}
	if valid < 500 {
		t.Errorf("only %d expressions had a value", valid)
	}
}

// Terraform 1.15.5 shows the first as (known after apply), and only the second as sensitive.
func TestAMemberHasOnlyItsOwnMarks(t *testing.T) {
	p := mustPlan(t, plan.Input{Config: source(`
		resource "terraform_data" "new" {}
		locals { both = { unknown = terraform_data.new.id, secret = sensitive("x") } }
		resource "terraform_data" "user" {
		  input            = lookup(local.both, "unknown")
		  triggers_replace = lookup(local.both, "secret")
		}`)})
	after := p.Change(address(t, "terraform_data.user"), "").After
	if unknown, secret := after.Get("input"), after.Get("triggers_replace"); unknown.IsKnown() || unknown.IsMarked() || !secret.IsMarked() {
		t.Errorf("got %#v and %#v", unknown, secret)
	}
}

// ownExpression returns the same references on each call.
type ownExpression struct {
	hcl.Expression
	references []hcl.Traversal
}

func (e ownExpression) Variables() []hcl.Traversal { return e.references }

func TestACallersExpressionIsLeftAlone(t *testing.T) {
	parsed, _ := hclsyntax.ParseExpression([]byte("count.index + data.image.base.size"), "", hcl.InitialPos)
	own := ownExpression{parsed, parsed.Variables()}
	p := mustPlan(t, plan.Input{Config: plan.Resources{"data.image.base": {}, "disk.d": {Count: 2, Attrs: plan.Attrs{"size": own}}}})
	expectChanges(t, p, "create disk.d[0]", "create disk.d[1]")
	if own.references[0].RootName() != "count" {
		t.Errorf("its references are now %v", own.references)
	}
}
