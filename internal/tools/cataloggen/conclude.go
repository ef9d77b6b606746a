package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/applyorder/applyorder/plan"
)

// conclude adds to the behavior of a schema what the observations show. Where they disagree, it adds nothing.
func conclude(b plan.Behavior, root *field, seen observations) plan.Behavior {
	b.Defaults = map[string]cty.Value{}
	c := conclusion{b, seen}
	for _, f := range root.fields {
		c.add(f)
	}
	c.Recomputed = recomputed(seen)
	return c.Behavior
}

type conclusion struct {
	plan.Behavior
	seen observations
}

// add concludes about a field and those in it. It returns the outcomes of all their changes, with
// failed among them if one of the fields has none that counts.
func (c *conclusion) add(f *field) []outcome {
	if !f.settable {
		return nil
	}
	o := c.seen[f.path]
	if o == nil {
		o = &observation{}
	}
	outcomes := slices.DeleteFunc(slices.Clone(o.Changed), func(o outcome) bool { return o == ignored || o == failed })
	if len(outcomes) == 0 && (f.isLeaf() || len(f.fields) == 0 || slices.Contains(o.Changed, failed)) {
		outcomes = []outcome{failed}
	}
	inPlace, explained := len(c.InPlace), false
	for _, inner := range f.fields {
		innerOutcomes := c.add(inner)
		outcomes = append(outcomes, innerOutcomes...)
		explained = explained || inner.required && slices.Equal(innerOutcomes, []outcome{replaced})
	}
	if slices.Contains(o.Changed, replaced) && !explained {
		// Adding or removing the block replaces, and would look like an update of the attributes in it.
		c.InPlace = c.InPlace[:inPlace]
	}
	slices.Sort(outcomes)
	outcomes = slices.Compact(outcomes)

	replaces := slices.Equal(outcomes, []outcome{replaced})
	switch {
	case f.isBlock && len(o.Changed) == 2 && o.Changed[1] == ignored:
		// The provider overlooks the removal of such a block while it has the values that the
		// service fills in, so finding it in the state alone is no known change.
	case replaces:
		c.ReplaceOn = append(c.ReplaceOn, f.path)
	case slices.Equal(outcomes, []outcome{updated}):
		c.InPlace = append(c.InPlace, f.path)
	}
	switch {
	case replaces && (o.Unknown == updated || o.Unknown == ignored):
		c.InPlaceWhenUnknown = append(c.InPlaceWhenUnknown, f.path)
	case !replaces && o.Unknown == replaced:
		c.ReplaceWhenUnknown = append(c.ReplaceWhenUnknown, f.path)
	}
	if o.Computed {
		c.Computed = append(c.Computed, f.path)
	}
	if v, ok := defaultValue(f, o.Default); ok {
		c.Defaults[f.path] = v
	}
	return outcomes
}

// defaultValue converts a planned value, unless it is empty or came from the probe's own settings.
func defaultValue(f *field, planned any) (cty.Value, bool) {
	text, err := json.Marshal(planned)
	if err != nil || slices.Contains([]string{"null", "[]", "{}"}, string(text)) {
		return cty.NilVal, false
	}
	for _, own := range []string{marker, probeRegion, probeUUID} {
		if strings.Contains(string(text), own) {
			return cty.NilVal, false
		}
	}
	v, err := ctyjson.Unmarshal(text, f.valueType)
	return v, err == nil
}

// recomputed maps attributes to the top-level ones whose update made them unknown, or to nil if every update did.
func recomputed(seen observations) map[string][]string {
	causes, updatable := map[string][]string{}, map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(seen)) {
		top, _, _ := strings.Cut(path, ".")
		if slices.Contains(seen[path].Changed, updated) {
			updatable[top] = true
		}
		for _, name := range seen[path].Recomputes {
			if name != top && !slices.Contains(causes[name], top) {
				causes[name] = append(causes[name], top)
			}
		}
	}
	for name, tops := range causes {
		others := len(updatable)
		if updatable[name] {
			others--
		}
		if len(tops) == others {
			causes[name] = nil
		}
	}
	return causes
}

// A tally counts the settable attributes of a provider, and those of which it is known whether a
// change replaces. It leaves out timeouts, whose change alone most providers do not plan.
type tally struct{ top, nested struct{ known, all int } }

func (t *tally) add(b plan.Behavior, f *field) {
	for _, inner := range f.fields {
		if !inner.settable || inner.path == "timeouts" || f.parent == nil && b.Type.AttributeType(inner.name) == cty.DynamicPseudoType {
			continue
		}
		if !inner.isLeaf() {
			t.add(b, inner)
			continue
		}
		count := &t.nested
		if f.parent == nil {
			count = &t.top
		}
		count.all++
		if slices.Contains(b.ReplaceOn, inner.path) || slices.Contains(b.InPlace, inner.path) {
			count.known++
		}
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d | %d of %d", t.top.known, t.top.all, t.nested.known, t.nested.all)
}
