package plan

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"
)

// A hoister keeps what the instances of one part have in common. Without it, N instances that each say
// element(subnet.all[*].id, count.index) would cost N × N.
type hoister struct {
	// exprs has the rewritten form of each expression that was evaluated twice, and used says which were at all.
	exprs []hcl.Expression
	used  []bool
	scope *scope
}

func (h *hoister) reset() { h.exprs, h.used = h.exprs[:0], h.used[:0] }

// of returns an expression with the value that the part's expression number i has in a scope.
func (h *hoister) of(i int, expr hcl.Expression, s *scope) hcl.Expression {
	for len(h.used) <= i {
		h.exprs, h.used = append(h.exprs, nil), append(h.used, false)
	}
	syntax, ok := expr.(hclsyntax.Expression)
	if !ok || !h.used[i] {
		h.used[i] = true
		return expr
	}
	if h.scope = s; h.exprs[i] == nil {
		h.exprs[i] = h.rewrite(syntax)
	}
	return h.exprs[i]
}

func variesByInstance(t hcl.Traversal) bool { return t.RootName() == "count" || t.RootName() == "each" }

// rewrite returns an expression of the same value, in which what does not vary is evaluated once.
func (h *hoister) rewrite(expr hclsyntax.Expression) hclsyntax.Expression {
	switch expr.(type) {
	case *hclsyntax.LiteralValueExpr, *hclsyntax.ScopeTraversalExpr:
		return expr
	}
	if slices.ContainsFunc(expr.Variables(), variesByInstance) {
		return h.rewriteInside(expr)
	}
	return &common{Expression: h.rewriteInside(expr), hoister: h}
}

// rewriteInside copies the node that it changes. It stays out of whatever has variables of its own.
func (h *hoister) rewriteInside(expr hclsyntax.Expression) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		call, name := *e, strings.TrimPrefix(e.Name, "core::")
		if name == "convert" { // which reads the syntax of its argument
			return e
		}
		if call.Args = h.rewriteAll(e.Args); len(e.Args) >= 2 && !e.ExpandFinal && (name == "element" || name == "lookup") {
			return &pick{&call}
		}
		return &call
	case *hclsyntax.IndexExpr:
		index := *e
		index.Collection, index.Key = h.rewrite(e.Collection), h.rewrite(e.Key)
		return &index
	case *hclsyntax.RelativeTraversalExpr:
		traversal := *e
		traversal.Source = h.rewrite(e.Source)
		return &traversal
	case *hclsyntax.BinaryOpExpr:
		operation := *e
		operation.LHS, operation.RHS = h.rewrite(e.LHS), h.rewrite(e.RHS)
		return &operation
	case *hclsyntax.ConditionalExpr:
		choice := *e
		choice.Condition, choice.TrueResult, choice.FalseResult = h.rewrite(e.Condition), h.rewrite(e.TrueResult), h.rewrite(e.FalseResult)
		return &choice
	case *hclsyntax.ParenthesesExpr:
		return h.rewrite(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return h.rewrite(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return &hclsyntax.TemplateExpr{Parts: h.rewriteAll(e.Parts)}
	case *hclsyntax.TupleConsExpr:
		return &hclsyntax.TupleConsExpr{Exprs: h.rewriteAll(e.Exprs)}
	case *hclsyntax.ObjectConsExpr:
		items := slices.Clone(e.Items)
		for i := range items {
			items[i].ValueExpr = h.rewrite(items[i].ValueExpr)
		}
		return &hclsyntax.ObjectConsExpr{Items: items}
	}
	return expr
}

func (h *hoister) rewriteAll(exprs []hclsyntax.Expression) []hclsyntax.Expression {
	rewritten := make([]hclsyntax.Expression, len(exprs))
	for i, expr := range exprs {
		rewritten[i] = h.rewrite(expr)
	}
	return rewritten
}

// A common expression is evaluated once in each scope.
type common struct {
	hclsyntax.Expression
	hoister *hoister
	scope   *scope
	value   cty.Value
	diags   hcl.Diagnostics
}

func (c *common) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if c.scope != c.hoister.scope {
		c.value, c.diags = c.Expression.Value(ctx)
		c.scope = c.hoister.scope
	}
	return c.value, slices.Clip(c.diags)
}

// A pick is a call of element or lookup. cty searches all of each argument for marks, so the function
// is given only the member that it will return.
type pick struct{ *hclsyntax.FunctionCallExpr }

func (p *pick) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	collection, diags := p.Args[0].Value(ctx)
	key, keyDiags := p.Args[1].Value(ctx)
	if diags = append(diags, keyDiags...); diags.HasErrors() {
		return cty.DynamicVal, diags
	}
	plain, collectionMarks := collection.Unmark()
	if plain.IsKnown() && !plain.IsNull() && key.IsKnown() && !key.IsNull() {
		collection = onlyMember(plain, unmarked(key)).WithMarks(collectionMarks)
	}
	call := *p.FunctionCallExpr
	call.Args = append([]hclsyntax.Expression{constant(collection), constant(key)}, p.Args[2:]...)
	return call.Value(ctx)
}

// onlyMember returns a collection of the same kind in which a key leads to the same, or the collection itself.
func onlyMember(collection, key cty.Value) cty.Value {
	var index int
	switch ty := collection.Type(); {
	case ty.IsTupleType() || ty.IsListType():
		if collection.LengthInt() > 0 && key.Type() == cty.Number && gocty.FromCtyValue(key, &index) == nil && index >= 0 {
			return cty.TupleVal([]cty.Value{collection.Index(cty.NumberIntVal(int64(index % collection.LengthInt())))})
		}
	case key.Type() != cty.String:
	case ty.IsObjectType() && ty.HasAttribute(key.AsString()):
		return cty.ObjectVal(map[string]cty.Value{key.AsString(): collection.GetAttr(key.AsString())})
	case ty.IsObjectType():
		return cty.EmptyObjectVal
	case ty.IsMapType() && collection.HasIndex(key).True():
		return cty.MapVal(map[string]cty.Value{key.AsString(): collection.Index(key)})
	case ty.IsMapType():
		return cty.MapValEmpty(ty.ElementType())
	}
	return collection
}
