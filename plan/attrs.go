package plan

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/alloc"
	"github.com/applyorder/applyorder/internal/hclscan"
)

// Attrs are the arguments of a resource as Go values: strings, numbers, bools, slices, maps, nil,
// a cty.Value, an hcl.Expression, a [Ref], an [Expr] or [Unknown].
type Attrs map[string]any

// An Expr is an HCL expression, such as `"web-${count.index}"`.
type Expr string

// A Ref is a reference, such as "network.main.id" or "subnet.private[*].id".
type Ref = Expr

// Unknown is a value that is not known until apply.
const Unknown Expr = "(known after apply)"

// A translator turns Go values into syntax. A node of that has a source range even without a source,
// so it is large, and equal ones are shared.
type translator struct {
	scalars   map[any]hclsyntax.Expression
	traversal hcl.Traversal // the last one
	blocks    alloc.Slab[Block]
}

// maxShared keeps the search for an equal node within the processor's cache.
const maxShared = 512

func (t *translator) arguments(a Attrs) ([]Argument, error) {
	if len(a) == 0 {
		return nil, nil
	}
	arguments := make([]Argument, 0, len(a))
	for name := range a {
		arguments = append(arguments, Argument{Name: name})
	}
	slices.SortFunc(arguments, func(a, b Argument) int { return strings.Compare(a.Name, b.Name) })
	for i := range arguments {
		name := arguments[i].Name
		expr, ok := a[name].(hcl.Expression)
		if !ok {
			var err error
			if expr, err = t.expression(a[name], 0); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		arguments[i].Expr = expr
	}
	return arguments, nil
}

// maxNesting limits Go values, which can even contain themselves.
const maxNesting = 100

func constant(v cty.Value) hclsyntax.Expression { return &hclsyntax.LiteralValueExpr{Val: v} }

func (t *translator) expression(value any, depth int) (expr hclsyntax.Expression, err error) {
	switch value.(type) {
	case string, int, bool, Expr:
	default:
		return t.translate(value, depth)
	}
	if expr = t.scalars[value]; expr != nil {
		return expr, nil
	}
	if expr, err = t.translate(value, depth); err != nil {
		return nil, err
	}
	if t.scalars == nil {
		t.scalars = map[any]hclsyntax.Expression{}
	} else if len(t.scalars) == maxShared {
		clear(t.scalars)
	}
	t.scalars[value] = expr
	return expr, nil
}

func (t *translator) translate(value any, depth int) (hclsyntax.Expression, error) {
	switch value := value.(type) {
	case nil:
		return constant(cty.NullVal(cty.DynamicPseudoType)), nil
	case Expr:
		return t.parse(string(value))
	case cty.Value:
		return constant(orNull(value)), nil
	case hclsyntax.Expression:
		return value, nil
	}
	switch v := reflect.ValueOf(value); {
	case depth > maxNesting:
		return nil, fmt.Errorf("the value is nested more than %d deep", maxNesting)
	case v.Kind() == reflect.String:
		return constant(cty.StringVal(v.String())), nil
	case v.Kind() == reflect.Bool:
		return constant(cty.BoolVal(v.Bool())), nil
	case v.CanInt():
		return constant(cty.NumberIntVal(v.Int())), nil
	case v.CanUint():
		return constant(cty.NumberUIntVal(v.Uint())), nil
	case v.CanFloat() && !math.IsNaN(v.Float()):
		return constant(cty.NumberFloatVal(v.Float())), nil
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		tuple := &hclsyntax.TupleConsExpr{Exprs: make([]hclsyntax.Expression, v.Len())}
		for i := range tuple.Exprs {
			var err error
			if tuple.Exprs[i], err = t.expression(v.Index(i).Interface(), depth+1); err != nil {
				return nil, err
			}
		}
		return tuple, nil
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		members := map[string]any{}
		for key, member := range v.Seq2() {
			members[key.String()] = member.Interface()
		}
		object := &hclsyntax.ObjectConsExpr{}
		for _, key := range slices.Sorted(maps.Keys(members)) {
			expr, err := t.expression(members[key], depth+1)
			if err != nil {
				return nil, err
			}
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: constant(cty.StringVal(key)), ValueExpr: expr})
		}
		return object, nil
	}
	return nil, fmt.Errorf("a %T cannot be a value", value)
}

func (t *translator) parse(text string) (hclsyntax.Expression, error) {
	if Expr(text) == Unknown {
		return constant(cty.DynamicVal), nil
	}
	if reference, err := t.reference(text); err == nil && len(reference) > 1 {
		return &hclsyntax.ScopeTraversalExpr{Traversal: reference}, nil
	}
	expr, diags := hclscan.Parse([]byte(text), hclscan.Expression, "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, fmt.Errorf("%q is not an expression: %s", text, diags[0].Detail)
	}
	return expr, nil
}

func (t *translator) reference(text string) (hcl.Traversal, error) {
	var room [6]step
	steps, _, err := scanSteps(text, room[:0])
	if err != nil {
		return nil, fmt.Errorf("%q is not a reference: %w", text, err)
	}
	made := make(hcl.Traversal, 0, len(steps))
	for i, s := range steps {
		switch {
		case stepName(t.traversal, len(made)) == s.name:
			made = append(made, t.traversal[len(made)])
		case i == 0:
			made = append(made, hcl.TraverseRoot{Name: s.name})
		default:
			made = append(made, hcl.TraverseAttr{Name: s.name})
		}
		if s.key != NoKey {
			made = append(made, hcl.TraverseIndex{Key: s.key.value()})
		}
	}
	t.traversal = made
	return made, nil
}
