package simulate

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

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
		if !w.makes(op) {
			continue
		}
		c := op.Change
		for _, name := range w.uniqueNames(c.Address, c.Provider, c.After, true) {
			if op.Action == plan.Update && slices.Contains(w.uniqueNames(c.Address, c.Provider, c.Before, true), name) {
				continue
			}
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
	for i := 0; i < len(w.things) && !w.cancelled(); i++ {
		t := &w.things[i]
		// The scope of a maker may be left to the provider, or be spelled out.
		has := w.uniqueNames(t.Address, t.Provider, t.Values, true)
		if len(t.behavior.UniqueWithin) > 0 {
			has = append(has, slices.DeleteFunc(w.uniqueNames(t.Address, t.Provider, t.Values, false), func(n uniqueName) bool { return slices.Contains(has, n) })...)
		}
		for _, name := range has {
			for _, op := range wanted[name] {
				release := t.delete
				if t.update != nil && !slices.ContainsFunc(w.uniqueNames(t.Address, t.Provider, t.change.After, true), func(n uniqueName) bool { return n.value == name.value }) {
					release = t.update
				}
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

// uniqueNames returns the unique values of an object that are known. With asConfigured, a part of the
// scope that the block leaves to the provider is left out.
func (w *world) uniqueNames(address plan.Address, provider plan.ProviderAddress, values *plan.Values, asConfigured bool) []uniqueName {
	b := w.behavior(address)
	if len(b.Unique) == 0 {
		return nil
	}
	name := uniqueName{resourceType: address.Type()}
	if b.Partial {
		name.provider = provider // another configuration of a real provider is usually another account or region
	}
	for _, path := range b.UniqueWithin {
		name.scope += "\x00"
		attribute, rest, _ := strings.Cut(path, ".")
		if block := w.Plan.Block(address.Block()); asConfigured && block != nil {
			if _, set := block.Argument(attribute); !set {
				continue
			}
		}
		known := true
		descend(values.Get(attribute), rest, func(v cty.Value) { known = known && v.IsWhollyKnown() })
		if !known {
			return nil // the scope is itself new
		}
		eachStringAt(values, path, func(text string) { name.scope += text })
	}
	var names []uniqueName
	for _, name.path = range b.Unique {
		eachStringAt(values, name.path, func(text string) {
			if name.value = text; text != "" {
				names = append(names, name)
			}
		})
	}
	return names
}
