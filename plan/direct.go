package plan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/outline"
)

// maxDirectLinks keeps the look-up of a reference among the links of its part short.
const maxDirectLinks = 32

// valueIn evaluates an expression of a part in a scope, for the instance r.
func (w *walk) valueIn(part int32, expr hcl.Expression, s *scope, r repeat) cty.Value {
	value, ok := w.direct(part, expr, s)
	if !ok {
		value = w.eval(part, expr, r.context(w.context(part, s, false)))
	}
	if _, passedOn := expr.(*hclsyntax.ScopeTraversalExpr); passedOn {
		return value
	}
	return w.checkSize(part, value, expr.Range())
}

// direct looks up constants, plain references and tuples of those, which is what most arguments are.
// The context that HCL needs for them would cost more than all the rest of planning. Anything else,
// and anything that fails, is left to HCL.
func (w *walk) direct(part int32, expr hcl.Expression, s *scope) (value cty.Value, ok bool) {
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return expr.Val, true
	case *hclsyntax.TemplateExpr:
		if expr.IsStringLiteral() {
			value = expr.Parts[0].(*hclsyntax.LiteralValueExpr).Val
			return value, value.Type() == cty.String
		}
	case *hclsyntax.TupleConsExpr:
		elements := make([]cty.Value, len(expr.Exprs))
		for i, element := range expr.Exprs {
			if elements[i], ok = w.direct(part, element, s); !ok {
				return cty.NilVal, false
			}
		}
		return cty.TupleVal(elements), true
	case *hclsyntax.ScopeTraversalExpr:
		arcs := w.Graph.Out(part)
		for _, arc := range arcs[:min(len(arcs), maxDirectLinks)] {
			if link := &w.Links[arc.Label]; len(link.Traversal) > 0 && &link.Traversal[0] == &expr.Traversal[0] {
				return w.follow(link, s)
			}
		}
	}
	return cty.NilVal, false
}

func (w *walk) follow(link *outline.Link, s *scope) (cty.Value, bool) {
	d, rest := &w.decls[link.To], link.Traversal[subjectLength(link.Traversal):]
	var value cty.Value
	switch w.Parts[link.To].Kind {
	case outline.Variable, outline.Local:
		value = s.slots[d.slot].value
	case outline.Block:
		e := s.slots[d.slot].expansion
		if e == nil || e.kind != single || e.size != 1 || e.objects[0] == nil || stepName(rest, 0) == "" {
			return cty.NilVal, false
		}
		value, rest = view{w, w.schemas.of(d.block.Mode, d.block.Type), w.Parts[link.To].Name, e.objects[0]}.attribute(link.Attribute), rest[1:]
	default:
		return cty.NilVal, false
	}
	if len(rest) == 0 {
		return value, true
	}
	value, diags := rest.TraverseRel(value)
	return value, !diags.HasErrors()
}
