package simulate

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
)

// A uniqueName is a value that no two live objects may share.
type uniqueName struct {
	resourceType, path, value, scope string
	provider                         plan.ProviderAddress
}

// maxRivals limits the makers that one is held against when very many want the same name.
const maxRivals = 8

// nameFindings finds the makers that need a unique value which another object has or wants.
func (w *world) nameFindings() []*Finding {
	var names []uniqueName
	var wanted map[uniqueName][]*graph.Operation
	for _, op := range w.Graph.Operations() {
		for _, name := range w.wantedNames(op) {
			if wanted == nil {
				wanted = map[uniqueName][]*graph.Operation{}
			}
			if wanted[name] == nil {
				names = append(names, name)
			}
			wanted[name] = append(wanted[name], op)
		}
	}
	if wanted == nil {
		return nil
	}
	var found findings
	add := func(op *graph.Operation, name uniqueName, p Party) {
		p.Paths, p.Source, p.Refused = []string{name.path}, w.source(op.Address, name.path), true
		found.add(NameTaken, op, p)
	}
	owners := map[uniqueName]int{}
	for i := 0; i < len(w.things) && !w.cancelled(); i++ {
		t := &w.things[i]
		for _, name := range w.takenNames(t) {
			makers := wanted[name]
			if makers == nil {
				continue
			}
			// So many live objects can only share a name in scopes that are not known here.
			if owners[name]++; owners[name] > maxRivals {
				own := w.operationsOf(t.change).maker
				if makers = nil; own != nil && slices.Contains(w.wantedNames(own), name) {
					makers = append(makers, own)
				}
			}
			release := t.delete
			if t.update != nil && !slices.ContainsFunc(w.configuredNames(t.change, t.change.After), func(n uniqueName) bool { return n.value == name.value }) {
				release = t.update
			}
			for _, op := range makers {
				if op != t.update && !w.Graph.WaitsFor(op, release) {
					add(op, name, Party{Address: t.Address, Deposed: t.Deposed, Operation: release, OrderCertain: release == nil || w.Graph.WaitsFor(release, op)})
				}
			}
		}
	}
	for _, name := range names {
		for _, op := range wanted[name] {
			for _, rival := range wanted[name][:min(len(wanted[name]), maxRivals)] {
				if rival != op && !w.Graph.WaitsFor(rival, op) {
					add(op, name, Party{Address: rival.Address, Operation: rival, Acquires: true, OrderCertain: w.Graph.WaitsFor(op, rival)})
				}
			}
		}
	}
	return found.list
}

// wantedNames returns the unique values that an operation takes.
func (w *world) wantedNames(op *graph.Operation) []uniqueName {
	if !w.makes(op) {
		return nil
	}
	names := w.configuredNames(op.Change, op.Change.After)
	if op.Action == plan.Update && names != nil {
		had := w.configuredNames(op.Change, op.Change.Before)
		names = slices.DeleteFunc(names, func(n uniqueName) bool { return slices.Contains(had, n) })
	}
	return names
}

// configuredNames leaves out each part of the scope that the block leaves to the provider.
func (w *world) configuredNames(c *plan.Change, values *plan.Values) []uniqueName {
	return w.uniqueNames(c.Address, c.Provider, values, func(_ int, attribute string) bool { return !w.sets(c.Address, attribute) })
}

func (w *world) sets(address plan.Address, attribute string) (set bool) {
	if block := w.Plan.Block(address.Block()); block != nil {
		_, set = block.Argument(attribute)
	}
	return set
}

// maxOpenScopes limits the parts of a scope that are tried both ways.
const maxOpenScopes = 4

// takenNames returns the unique values of a live object. A maker may spell out a part of the scope, or
// leave it to the provider, so each part that the object too may have from the provider comes both ways.
func (w *world) takenNames(t *thing) (names []uniqueName) {
	if len(t.behavior.Unique) == 0 {
		return nil
	}
	open := 0
	for i, path := range t.behavior.UniqueWithin[:min(len(t.behavior.UniqueWithin), maxOpenScopes)] {
		attribute, _, _ := strings.Cut(path, ".")
		leftOut := !w.sets(t.Address, attribute) && (w.Plan.Block(t.Address.Block()) != nil || slices.Contains(t.behavior.Computed, attribute))
		if leftOut || t.change != nil && t.change.After != nil && t.change.After.Get(attribute).IsNull() {
			open |= 1 << i
		}
	}
	for blank := open; ; blank = (blank - 1) & open {
		for _, name := range w.uniqueNames(t.Address, t.Provider, t.Values, func(i int, _ string) bool { return blank&(1<<i) != 0 }) {
			if blank == open || !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if blank == 0 {
			return names
		}
	}
}

// uniqueNames returns the unique values of an object that are known, without the parts of the scope that blank picks.
func (w *world) uniqueNames(address plan.Address, provider plan.ProviderAddress, values *plan.Values, blank func(i int, attribute string) bool) []uniqueName {
	b := w.behavior(address)
	if len(b.Unique) == 0 {
		return nil
	}
	name := uniqueName{resourceType: address.Type()}
	if b.Partial {
		name.provider = provider // another configuration of a real provider is usually another account or region
	}
	for i, path := range b.UniqueWithin {
		name.scope += "\x00"
		attribute, _, _ := strings.Cut(path, ".")
		if blank(i, attribute) {
			continue
		}
		known := true
		eachValueAt(values, path, func(v cty.Value) { known = known && v.IsWhollyKnown() })
		if !known {
			return nil // the scope is itself new
		}
		eachTextAt(values, path, func(text string) { name.scope += text })
	}
	var names []uniqueName
	for _, name.path = range b.Unique {
		eachTextAt(values, name.path, func(text string) {
			if name.value = text; text != "" {
				names = append(names, name)
			}
		})
	}
	return names
}

// eachTextAt is like eachStringAt, but also gives numbers and bools, such as a port or a priority.
func eachTextAt(values *plan.Values, path string, visit func(text string)) {
	eachValueAt(values, path, func(v cty.Value) {
		if v.Type().IsPrimitiveType() {
			v, _ = convert.Convert(v, cty.String) // every primitive converts
		}
		eachString(v, "", false, func(_, text string) { visit(text) })
	})
}
