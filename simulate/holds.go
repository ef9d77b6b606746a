package simulate

import (
	"context"
	"slices"
	"strings"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
)

// A hold is one object naming another that the plan deletes.
type hold struct {
	held    *thing
	matches []match
}

type match struct {
	path, text string
	enforced   bool
}

// holds returns the deleted objects that the values of a holder name.
func (x *holdIndex) holds(holder plan.Address, self *thing, values *plan.Values) []hold {
	var holds []hold
	var position map[*thing]int
	b := x.behavior(holder)
	visit := func(path, text string) {
		id, owners := text, x.ownersOf(text)
		if account, rest, ok := strings.Cut(text, "/"); ok && owners == nil && strings.Trim(account, "0123456789") == "" {
			id, owners = rest, x.ownersOf(rest)
		}
		if owners == nil || covers(b.Mentions, path) && !covers(b.Holds, path) {
			return
		}
		m := match{path, text, covers(b.Holds, path)}
		held := x.resolve(holder, self, x.candidates(id, owners, holder, self), m)
		if held == nil || held.delete == nil || self != nil && x.isCopy(self, path) && !x.dependsOn(self, held) {
			return
		}
		if position == nil {
			position = map[*thing]int{}
		}
		if _, ok := position[held]; !ok {
			position[held], holds = len(holds), append(holds, hold{held: held})
		}
		if h := &holds[position[held]]; !slices.Contains(h.matches, m) {
			h.matches = append(h.matches, m)
		}
	}
	if b.declared {
		for _, path := range b.Holds {
			eachStringAt(values, path, func(text string) { visit(path, text) })
		}
		return holds
	}
	for name, value := range values.All() {
		if (name == managedGroup || !slices.Contains(identifying, name)) && !isLabel(name) {
			eachString(value, name, false, visit)
		}
	}
	return holds
}

// isCopy reports whether the provider fills an attribute that the configuration does not set. Without a
// dependency, that only mirrors another resource, as a group's ingress mirrors the resources of its rules.
func (x *holdIndex) isCopy(holder *thing, path string) bool {
	name, _, _ := strings.Cut(path, ".")
	return slices.Contains(holder.behavior.Computed, name) && !x.sets(holder.Address, name)
}

func isLabel(path string) bool {
	name := path[strings.LastIndexByte(path, '.')+1:]
	return name == "tags" || name == "tags_all" || strings.HasSuffix(name, "labels") || strings.HasSuffix(name, "annotations")
}

// covers reports whether a path is in a list, or lies inside one that is.
func covers(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(p string) bool { return plan.BlockAddress(p).Contains(plan.BlockAddress(path)) })
}

// party describes a holder.
func (x *holdIndex) party(holder plan.Address, h hold) Party {
	p := Party{Address: holder}
	for _, m := range h.matches {
		if p.Refused = p.Refused || m.enforced; !slices.Contains(p.Paths, m.path) {
			p.Paths = append(p.Paths, m.path)
		}
	}
	p.Source = x.source(holder, p.Paths[0])
	return p
}

// releases reports whether an update lets go of what an object held.
func releases(before hold, after []match, declared bool) bool {
	if declared {
		return after == nil
	}
	// A computed copy of the id keeps its old value in the plan, so one dropped path is enough.
	return slices.ContainsFunc(before.matches, func(m match) bool { return !slices.Contains(after, m) })
}

func byHeld(holds []hold) map[*thing][]match {
	if holds == nil {
		return nil
	}
	matches := make(map[*thing][]match, len(holds))
	for _, h := range holds {
		matches[h.held] = h.matches
	}
	return matches
}

// holdFindings finds the deletes of objects that are in use, and the makers that name a deleted object.
func (w *world) holdFindings() []*Finding {
	if !slices.ContainsFunc(w.things, func(t thing) bool { return t.delete != nil }) {
		return nil
	}
	x := w.indexDeleted()
	var found findings
	existing := make([]bool, len(w.Graph.Operations()))
	for i := range w.things {
		if w.cancelled() {
			return nil
		}
		t := &w.things[i]
		before := x.holds(t.Address, t, t.Values)
		var after []hold
		if t.update != nil {
			existing[t.update.ID], after = true, x.holds(t.Address, t, t.change.After)
		}
		held, kept := byHeld(before), byHeld(after)
		for _, h := range before {
			release := t.delete
			if t.update != nil && releases(h, kept[h.held], t.behavior.declared) {
				release = t.update
			}
			if !w.Graph.WaitsFor(h.held.delete, release) {
				p := x.party(t.Address, h)
				p.Deposed, p.Operation, p.OrderCertain = t.Deposed, release, release == nil || w.Graph.WaitsFor(release, h.held.delete)
				found.add(InUse, h.held.delete, p)
			}
		}
		x.addNewHolds(&found, t.update, slices.DeleteFunc(after, func(h hold) bool { return held[h.held] != nil }))
	}
	for _, op := range w.Graph.Operations() {
		if w.makes(op) && !existing[op.ID] {
			x.addNewHolds(&found, op, x.holds(op.Address, nil, op.Change.After))
		}
	}
	return found.list
}

// addNewHolds reports a maker that starts to hold objects which the plan deletes.
func (x *holdIndex) addNewHolds(found *findings, maker *graph.Operation, holds []hold) {
	for _, h := range holds {
		if h.held.change == maker.Change || x.succeeded(h) {
			continue
		}
		holdsFirst, goneFirst := x.Graph.WaitsFor(h.held.delete, maker), x.Graph.WaitsFor(maker, h.held.delete)
		p := x.party(maker.Address, h)
		p.OrderCertain = holdsFirst || goneFirst
		if !goneFirst {
			p.Operation, p.Acquires = maker, true
			found.add(InUse, h.held.delete, p)
		}
		if !holdsFirst {
			p.Address, p.Deposed, p.Operation, p.Acquires = h.held.Address, h.held.Deposed, h.held.delete, false
			found.add(Gone, maker, p)
		}
	}
}

// succeeded reports whether the plan makes another object of the same type and name, which is then the one meant.
func (x *holdIndex) succeeded(h hold) bool {
	if x.newNames == nil {
		x.newNames = map[[2]string]bool{}
		for _, op := range x.Graph.Operations() {
			if x.makes(op) {
				x.newNames[[2]string{op.Address.Type(), text(op.Change.After.Get("name"))}] = true
			}
		}
	}
	name := text(h.held.Values.Get("name"))
	return name != "" && strings.HasSuffix(h.matches[0].text, name) && x.newNames[[2]string{h.held.Address.Type(), name}]
}

// findings gathers one finding for each kind and failing operation.
type findings struct {
	list []*Finding
	of   map[findingKey]*Finding
}

type findingKey struct {
	kind Kind
	op   *graph.Operation
}

func (s *findings) add(kind Kind, op *graph.Operation, p Party) {
	f := s.of[findingKey{kind, op}]
	if f == nil {
		if s.of == nil {
			s.of = map[findingKey]*Finding{}
		}
		f = &Finding{Kind: kind, Operation: op}
		s.of[findingKey{kind, op}], s.list = f, append(s.list, f)
	}
	f.Parties = append(f.Parties, p)
}

// IsHeld reports whether another object names one that the plan deletes, in the state before the apply.
func (r *Result) IsHeld(address plan.Address, deposed string) bool {
	w := newWorld(context.Background(), r)
	x := w.indexDeleted()
	for i := range w.things {
		t := &w.things[i]
		if slices.ContainsFunc(x.holds(t.Address, t, t.Values), func(h hold) bool { return h.held.Address == address && h.held.Deposed == deposed }) {
			return true
		}
	}
	return false
}
