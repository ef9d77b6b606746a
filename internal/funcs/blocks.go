package funcs

import (
	"errors"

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

func entriesFunc() function.Function {
	return define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
		collection, outer := args[0].Unmark()
		switch {
		case collection.IsNull(), collection.IsKnown() && !collection.CanIterateElements():
			return cty.NilVal, errors.New("the for_each of a dynamic block has to be a collection")
		case !collection.IsKnown():
			// A list, because a for expression drops the marks of a value whose type is unknown.
			return cty.UnknownVal(cty.List(cty.DynamicPseudoType)).WithMarks(outer), nil
		}
		list := make([]cty.Value, 0, collection.LengthInt())
		for key, value := range collection.Elements() {
			list = append(list, cty.ObjectVal(map[string]cty.Value{"key": key, "value": value}))
		}
		return cty.TupleVal(list).WithMarks(outer), nil
	}, raw("for_each", cty.DynamicPseudoType))
}

func joinBlocksFunc() function.Function {
	return defineVariadic(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
		var list []cty.Value
		for _, part := range args {
			part, outer := part.Unmark()
			if !part.IsKnown() {
				return cty.DynamicVal, nil
			}
			for _, block := range part.Elements() {
				list = append(list, block.WithMarks(outer))
			}
		}
		return cty.TupleVal(list), nil
	}, raw("blocks", cty.DynamicPseudoType))
}
