package encoded

import "github.com/zclconf/go-cty/cty"

// maxSetDepth bounds sets within sets, for which cty takes exponential time.
const maxSetDepth = 6

// typeIn returns the type that is stored beside a dynamically typed value, or cty.NilType if that is no type.
func typeIn(stored cty.Value) cty.Type {
	if ty, ok := parseType(stored, 0); ok {
		return ty
	}
	return cty.NilType
}

// unwrap gives a value that was decoded without a schema the type that typeIn found. It reports false if
// there is none, or the value is not of it.
func unwrap(value cty.Value, ty cty.Type) (cty.Value, bool) {
	if ty == cty.NilType {
		return cty.NilVal, false
	}
	return conform(value, ty)
}

// parseType reads cty's JSON notation for types: "string", ["list","string"], ["object",{"a":"bool"}].
func parseType(v cty.Value, sets int) (cty.Type, bool) {
	if v.IsNull() {
		return cty.NilType, false
	}
	if v.Type() == cty.String {
		switch v.AsString() {
		case "string":
			return cty.String, true
		case "number":
			return cty.Number, true
		case "bool":
			return cty.Bool, true
		case "dynamic":
			return cty.DynamicPseudoType, true
		}
	}
	if !v.Type().IsTupleType() || v.LengthInt() != 2 {
		return cty.NilType, false
	}
	parts := v.AsValueSlice()
	if parts[0].Type() != cty.String || parts[0].IsNull() || parts[1].IsNull() {
		return cty.NilType, false
	}
	ok := true
	inner := func(v cty.Value) cty.Type {
		if ty, valid := parseType(v, sets); valid {
			return ty
		}
		ok = false
		return cty.DynamicPseudoType
	}
	var ty cty.Type
	switch kind, of := parts[0].AsString(), parts[1]; {
	case kind == "list":
		ty = cty.List(inner(of))
	case kind == "map":
		ty = cty.Map(inner(of))
	case kind == "set" && sets < maxSetDepth:
		sets++
		ty = cty.Set(inner(of))
	case kind == "tuple" && of.Type().IsTupleType():
		types := make([]cty.Type, of.LengthInt())
		for i, element := range of.AsValueSlice() {
			types[i] = inner(element)
		}
		ty = cty.Tuple(types)
	case kind == "object" && of.Type().IsObjectType():
		types := make(map[string]cty.Type, of.LengthInt())
		for name, member := range of.AsValueMap() {
			types[name] = inner(member)
		}
		ty = cty.Object(types)
	default:
		ok = false
	}
	return ty, ok
}

// conform returns v with exactly the type ty. Unlike cty's conversion it never changes a value, and takes linear time.
func conform(v cty.Value, ty cty.Type) (cty.Value, bool) {
	switch have := v.Type(); {
	case have.IsPrimitiveType() && have == ty:
		return v, true
	case v.IsNull():
		return cty.NullVal(ty), true
	case !v.IsKnown():
		return cty.UnknownVal(ty), true
	case have == cty.String && ty == cty.Number: // MessagePack has no other form for a long number
		return parseNumber([]byte(v.AsString()))
	case have.IsTupleType():
		return conformElements(v.AsValueSlice(), ty)
	case have.IsObjectType():
		return conformMembers(v.AsValueMap(), ty)
	}
	return cty.NilVal, false
}

func conformElements(elements []cty.Value, ty cty.Type) (_ cty.Value, ok bool) {
	var typeOf func(int) cty.Type
	switch {
	case ty.IsTupleType() && ty.Length() == len(elements):
		typeOf = ty.TupleElementType
	case ty.IsListType() || ty.IsSetType():
		typeOf = func(int) cty.Type { return ty.ElementType() }
	default:
		return cty.NilVal, false
	}
	for i, element := range elements {
		if elements[i], ok = conform(element, typeOf(i)); !ok {
			return cty.NilVal, false
		}
	}
	switch {
	case ty.IsTupleType():
		return cty.TupleVal(elements), true
	case ty.IsListType() && len(elements) == 0:
		return cty.ListValEmpty(ty.ElementType()), true
	case ty.IsListType():
		return cty.ListVal(elements), true
	case len(elements) == 0:
		return cty.SetValEmpty(ty.ElementType()), true
	}
	return cty.SetVal(elements), true
}

func conformMembers(members map[string]cty.Value, ty cty.Type) (_ cty.Value, ok bool) {
	var typeOf func(string) cty.Type
	switch {
	case ty.IsObjectType() && len(ty.AttributeTypes()) == len(members):
		typeOf = ty.AttributeType
	case ty.IsMapType():
		typeOf = func(string) cty.Type { return ty.ElementType() }
	default:
		return cty.NilVal, false
	}
	for name, member := range members {
		if ty.IsObjectType() && !ty.HasAttribute(name) {
			return cty.NilVal, false
		}
		if members[name], ok = conform(member, typeOf(name)); !ok {
			return cty.NilVal, false
		}
	}
	switch {
	case ty.IsObjectType():
		return cty.ObjectVal(members), true
	case len(members) == 0:
		return cty.MapValEmpty(ty.ElementType()), true
	}
	return cty.MapVal(members), true
}
