package encoded

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/marks"
)

// A Path leads into a value by attribute names, map keys and decimal indexes. Without a schema an
// object and a map look alike, so steps have no kind.
type Path []string

func markWhole(v cty.Value) cty.Value { return v.Mark(marks.Sensitive) }

// mark marks what the paths lead to. Where one leads nowhere, it marks the last value on the way.
func mark(v cty.Value, paths []Path) cty.Value {
	switch ty := v.Type(); {
	case v.IsNull() || !v.IsKnown():
	case ty.IsObjectType() || ty.IsMapType():
		if members := v.AsValueMap(); markMembers(members, paths) {
			if ty.IsMapType() {
				return cty.MapVal(members)
			}
			return cty.ObjectVal(members)
		}
	case ty.IsTupleType() || ty.IsListType():
		if elements := v.AsValueSlice(); markElements(elements, paths) {
			if ty.IsListType() {
				return cty.ListVal(elements)
			}
			return cty.TupleVal(elements)
		}
	}
	return markWhole(v)
}

// markMembers reports whether every path led to a member.
func markMembers(members map[string]cty.Value, paths []Path) bool {
	rests, all := byFirstStep(paths)
	for step, rest := range rests {
		member, found := members[step]
		if found {
			members[step] = mark(member, rest)
		}
		all = all && found
	}
	return all
}

// markElements reports whether every path led to an element.
func markElements(elements []cty.Value, paths []Path) bool {
	rests, all := byFirstStep(paths)
	found := 0
	for i, element := range elements {
		if rest, ok := rests[strconv.Itoa(i)]; ok {
			elements[i] = mark(element, rest)
			found++
		}
	}
	return all && found == len(rests)
}

// byFirstStep groups what remains of the paths. It reports false if one of them has ended.
func byFirstStep(paths []Path) (map[string][]Path, bool) {
	rests := map[string][]Path{}
	for _, path := range paths {
		if len(path) == 0 {
			return nil, false
		}
		rests[path[0]] = append(rests[path[0]], path[1:])
	}
	return rests, true
}
