package funcs

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/marks"
)

// unread returns a value that the engine would know, but that cannot be had offline.
func unread(t cty.Type, source string) cty.Value { return cty.UnknownVal(t).Mark(marks.Unread(source)) }

func markFunctions() Table {
	value := raw("value", cty.DynamicPseudoType)
	change := func(f func(cty.Value) cty.Value) implementation {
		return func(args []cty.Value) (cty.Value, error) { return f(args[0]), nil }
	}
	return Table{
		"sensitive":       define(cty.DynamicPseudoType, change(func(v cty.Value) cty.Value { return v.Mark(marks.Sensitive) }), value),
		"nonsensitive":    define(cty.DynamicPseudoType, change(nonsensitive), value),
		"issensitive":     define(cty.Bool, change(isSensitive), value),
		"ephemeralasnull": define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) { return cty.Transform(args[0], nullIfEphemeral) }, value),
	}
}

func nullIfEphemeral(_ cty.Path, v cty.Value) (cty.Value, error) {
	if !v.HasMark(marks.Ephemeral) {
		return v, nil
	}
	_, outer := v.Unmark()
	delete(outer, marks.Ephemeral)
	return cty.NullVal(v.Type()).WithMarks(outer), nil
}

func nonsensitive(v cty.Value) cty.Value {
	v, outer := v.Unmark()
	delete(outer, marks.Sensitive)
	return v.WithMarks(outer)
}

func isSensitive(v cty.Value) cty.Value {
	switch {
	case v.HasMark(marks.Sensitive):
		return cty.True
	case v.IsKnown():
		return cty.False
	}
	return cty.UnknownVal(cty.Bool).WithSameMarks(v)
}
