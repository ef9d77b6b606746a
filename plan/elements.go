package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// positions are the first indexes of a list. cty's own iterator makes a big number for each element
// that it passes, which costs more than comparing the element.
var positions = func() (p [16]cty.Value) {
	for i := range p {
		p[i] = cty.NumberIntVal(int64(i))
	}
	return p
}()

// isShortList reports whether an unmarked value can be read through positions.
func isShortList(v cty.Value) bool {
	return (v.Type().IsTupleType() || v.Type().IsListType()) && v.IsKnown() && !v.IsNull() && v.LengthInt() <= len(positions)
}

func isSequence(v cty.Value) bool {
	ty := v.Type()
	return ty.IsTupleType() || ty.IsListType() || ty.IsSetType()
}

// elementsOf takes a single object for a sequence of one, which is how a lone nested block may come.
func elementsOf(v cty.Value) []cty.Value { return appendElements(nil, v) }

func appendElements(elements []cty.Value, v cty.Value) []cty.Value {
	switch {
	case v.IsNull():
	case isShortList(v):
		elements = slices.Grow(elements, v.LengthInt())
		for _, position := range positions[:v.LengthInt()] {
			elements = append(elements, v.Index(position))
		}
	case isSequence(v):
		return append(elements, v.AsValueSlice()...)
	default:
		return append(elements, v)
	}
	return elements
}

// isUnknown reports whether any part of a value is unknown.
func isUnknown(v cty.Value) bool {
	if v.IsMarked() || !isShortList(v) {
		return !v.IsWhollyKnown()
	}
	return slices.ContainsFunc(positions[:v.LengthInt()], func(position cty.Value) bool { return isUnknown(v.Index(position)) })
}
