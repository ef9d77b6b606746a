package plan

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Ignores reports whether ignore_changes covers a top-level attribute, or a part of it.
func (l *Lifecycle) Ignores(attribute string) bool {
	return l.IgnoreAll || slices.ContainsFunc(l.IgnoreChanges, func(path hcl.Traversal) bool { return stepName(path, 0) == attribute })
}

// ignore puts the prior value back wherever ignore_changes names a part of an attribute. It reports
// whether all of the attribute is ignored.
func (l *Lifecycle) ignore(name string, want, have cty.Value, exact bool) (_ cty.Value, whole bool) {
	if l.IgnoreAll {
		return have, true
	}
	for _, path := range l.IgnoreChanges {
		if stepName(path, 0) != name {
			continue
		}
		if len(path) == 1 {
			return have, true
		}
		want = restore(want, have, path[1:], exact)
	}
	return want, false
}

func restore(markedWant, markedHave cty.Value, path hcl.Traversal, exact bool) cty.Value {
	if len(path) == 0 {
		return markedHave
	}
	want, wantMarks := markedWant.Unmark()
	have, _ := markedHave.Unmark()
	key, _ := splitKey(path)
	name, byKey := key.Name()
	// An attribute without a type of its own keeps an object as an object, and a key of that hides it all.
	if exact && byKey && len(path) == 1 && !want.Type().IsMapType() {
		return markedHave
	}
	if !want.IsKnown() || !have.IsKnown() {
		return markedWant
	}
	if index, ok := key.Index(); ok {
		wants, haves := elementsOf(want), elementsOf(have)
		if index >= len(wants) || index >= len(haves) {
			return markedWant
		}
		wants[index] = restore(wants[index], haves[index], path[1:], exact)
		return sameKind(cty.TupleVal(wants), want).WithMarks(wantMarks)
	}
	if !byKey {
		name = stepName(path, 0)
	}
	if isSequence(want) && !want.IsNull() && want.LengthInt() == 1 { // a single block
		return cty.TupleVal([]cty.Value{restore(want.AsValueSlice()[0], have, path, exact)}).WithMarks(wantMarks)
	}
	wants, haves := membersOf(want), membersOf(have)
	if wants == nil || haves == nil {
		return markedWant
	}
	if prior, had := haves[name]; had || len(path) > 1 {
		wants[name] = restore(orNull(wants[name]), orNull(prior), path[1:], exact)
	} else {
		delete(wants, name)
	}
	if len(wants) == 0 && (want.IsNull() || have.IsNull()) {
		return cty.NullVal(want.Type())
	}
	return sameKind(cty.ObjectVal(wants), want).WithMarks(wantMarks)
}

// sameKind turns an edited value back into a list or a map, if the original was one.
func sameKind(edited, original cty.Value) cty.Value {
	if original.Type().IsCollectionType() {
		return convertOrKeep(edited, original.Type())
	}
	return edited
}

// membersOf returns the members of a map, an object or null, and nil for anything else.
func membersOf(v cty.Value) map[string]cty.Value {
	switch {
	case !v.IsNull() && !v.Type().IsMapType() && !v.Type().IsObjectType():
		return nil
	case v.IsNull() || v.LengthInt() == 0:
		return map[string]cty.Value{}
	}
	return v.AsValueMap()
}
