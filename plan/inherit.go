package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

type providerPath struct {
	provider int32
	path     string
}

// fromProvider returns the value at a path in the instance's provider block: null if it is not set,
// and unknown if that cannot be told. A provider block has one instance, unless it has for_each.
func (s *site) fromProvider(path string) cty.Value {
	key := providerPath{s.decls[s.part].provider, path}
	value, ok := s.fromProviders[key]
	if ok {
		return value
	}
	steps := strings.Split(path, ".")
	value = s.providerArgument(steps[0])
	for _, name := range steps[1:] {
		value, _ = value.UnmarkDeep()
		if !value.IsWhollyKnown() {
			break
		}
		blocks := append(elementsOf(value), cty.EmptyObjectVal)
		value = orNull(membersOf(blocks[0])[name])
	}
	if s.fromProviders == nil {
		s.fromProviders = map[providerPath]cty.Value{}
	}
	s.fromProviders[key] = value
	return value
}

// inherit returns the attributes that an object with these values takes from its provider block.
func (s *site) inherit(values *Values) (attributes []Attribute) {
	for name, from := range s.schema.inherited {
		value := s.fromProvider(from.From)
		if from.Under != "" {
			value = merged(value, values.Get(from.Under))
		}
		if !value.IsNull() && value.IsWhollyKnown() && values.Get(name).IsNull() {
			attributes = append(attributes, Attribute{name, value})
		}
	}
	return attributes
}

// merged lays one map over another. It is unknown if either is.
func merged(base, markedOver cty.Value) cty.Value {
	over, overMarks := markedOver.Unmark()
	if !base.IsKnown() || !over.IsKnown() {
		return cty.DynamicVal
	}
	members := membersOf(base)
	if members == nil {
		return cty.DynamicVal
	}
	maps.Copy(members, membersOf(over))
	return cty.ObjectVal(members).WithMarks(overMarks)
}

// compareInherited adds to the changed attributes those that change with the provider block.
func (s *site) compareInherited(d *differ, prior *Values, arguments, changed []Attribute) []Attribute {
	for name, from := range s.schema.inherited {
		find := func(list []Attribute, name string) int {
			return slices.IndexFunc(list, func(a Attribute) bool { return a.Name == name })
		}
		want, have := s.fromProvider(from.From), prior.Get(name)
		if i := find(arguments, name); i >= 0 && !arguments[i].Value.IsNull() || !want.IsWhollyKnown() || have.IsNull() || s.block.Lifecycle.Ignores(name) {
			continue
		}
		if from.Under != "" {
			if i := find(changed, from.Under); i >= 0 {
				changed = append(changed, Attribute{name, merged(want, changed[i].Value)})
				continue
			}
			want = merged(want, prior.Get(from.Under))
		}
		if at := (place{attribute: &s.schema.attribute}).inside(name); !want.IsNull() && want.IsWhollyKnown() {
			// The merged map changes in the way that the resource's own does.
			if own := s.schema.child(from.Under); own != nil {
				at.inherited = own.facts & (replaces | inPlace)
			}
			if d.value(at, want, have) {
				changed = append(changed, Attribute{name, want})
			}
		}
	}
	return changed
}
