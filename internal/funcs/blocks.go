// Package funcs holds the functions of the Terraform language.
package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// The functions that dynamic blocks are rewritten to.
const (
	// Entries gives the {key, value} objects of a collection, as a dynamic block's iterator has them.
	Entries = "applyorder::entries"
	// JoinBlocks joins tuples of blocks.
	JoinBlocks = "applyorder::blocks"
)

// Blocks returns the functions that dynamic blocks are rewritten to.
func Blocks() map[string]function.Function {
	p := function.Parameter{Type: cty.DynamicPseudoType, AllowMarked: true}
	dynamic := function.StaticReturnType(cty.DynamicPseudoType)
	return map[string]function.Function{
		Entries:    function.New(&function.Spec{Params: []function.Parameter{p}, Type: dynamic, Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return entries(args) }}),
		JoinBlocks: function.New(&function.Spec{VarParam: &p, Type: dynamic, Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return joinBlocks(args) }}),
	}
}

func entries(args []cty.Value) (cty.Value, error) {
	collection, marks := args[0].Unmark()
	if !collection.CanIterateElements() {
		return cty.NilVal, function.NewArgErrorf(0, "a dynamic block needs a collection, not a %s", collection.Type().FriendlyName())
	}
	if !collection.Length().IsKnown() {
		return cty.DynamicVal.WithMarks(marks), nil
	}
	var list []cty.Value
	for key, value := range collection.Elements() {
		list = append(list, cty.ObjectVal(map[string]cty.Value{"key": key, "value": value}))
	}
	return cty.TupleVal(list).WithMarks(marks), nil
}

func joinBlocks(args []cty.Value) (cty.Value, error) {
	var list []cty.Value
	for _, part := range args {
		part, marks := part.Unmark()
		for _, block := range part.Elements() {
			list = append(list, block.WithMarks(marks))
		}
	}
	return cty.TupleVal(list), nil
}
