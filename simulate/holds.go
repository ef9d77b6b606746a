package simulate

import (
	"context"
	"slices"
	"strings"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
)

// identifying are the attributes by which one object names another.
var identifying = []string{"id", "arn", "self_link", "name"}

// A holdIndex finds the objects that a string names, for the strings that name a deleted one.
type holdIndex struct {
	*world
	owners map[string][]owner
	// newNames has the type and the name of each object that the plan makes.
	newNames map[[2]string]bool
}

type owner struct {
	*thing
	// plain is set for a name that people chose, which objects of other types may have too.
	plain bool
}

// A hold is one object naming another that the plan deletes.
type hold struct {
	held    *thing
	matches []match
}

type match struct {
	path, text string
	enforced   bool
}

func (w *world) indexDeleted() *holdIndex {
	x := &holdIndex{world: w}
	for _, deleted := range []bool{true, false} {
		for i := range w.things {
			t := &w.things[i]
			if (t.delete != nil) != deleted || !deleted && x.owners == nil {
				continue
			}
			name := text(t.Values.Get("name"))
			for _, attribute := range identifying {
				id := text(t.Values.Computed(attribute))
				owners := x.owners[id]
				if id == "" || !deleted && owners == nil || len(owners) > 0 && owners[len(owners)-1].thing == t {
					continue
				}
				if x.owners == nil {
					x.owners = map[string][]owner{}
				}
				x.owners[id] = append(owners, owner{t, id == name})
			}
		}
	}
	return x
}

// holds returns the deleted objects that the values of a holder name.
func (x *holdIndex) holds(holder plan.Address, self *thing, values *plan.Values) []hold {
	var holds []hold
	var position map[*thing]int
	b := x.behavior(holder)
	visit := func(path, text string) {
		owners := x.owners[text]
		if account, id, ok := strings.Cut(text, "/"); ok && owners == nil && strings.Trim(account, "0123456789") == "" {
			owners = x.owners[id]
		}
		if owners == nil || covers(b.Mentions, path) && !covers(b.Holds, path) {
			return
		}
		m := match{path, text, covers(b.Holds, path)}
		held := x.resolve(holder, self, owners, m)
		if held == nil || held.delete == nil || self != nil && x.isCopy(self, path) && !x.dependsOn(self, held) {
			return
		}
		if position == nil {
			position = map[*thing]int{}
		}
		if _, ok := position[held]; !ok {
			position[held], holds = len(holds), append(holds, hold{held: held})
		}
		holds[position[held]].matches = append(holds[position[held]].matches, m)
	}
	if b.declared {
		for _, path := range b.Holds {
			eachStringAt(values, path, func(text string) { visit(path, text) })
		}
		return holds
	}
	for name, value := range values.All() {
		if !slices.Contains(identifying, name) && !isLabel(name) {
			eachString(value, name, false, visit)
		}
	}
	return holds
}

// isCopy reports whether the provider fills an attribute that the configuration does not set. Without a
// dependency, that only mirrors another resource, as a group's ingress mirrors the resources of its rules.
func (x *holdIndex) isCopy(holder *thing, path string) bool {
	name, _, _ := strings.Cut(path, ".")
	if !slices.Contains(holder.behavior.Computed, name) {
		return false
	}
	if block := x.Plan.Block(holder.Address.Block()); block != nil {
		_, set := block.Argument(name)
		return !set
	}
	return true
}

func isLabel(path string) bool {
	name := path[strings.LastIndexByte(path, '.')+1:]
	return name == "tags" || name == "tags_all" || strings.HasSuffix(name, "labels") || strings.HasSuffix(name, "annotations")
}

// covers reports whether a path is in a list, or lies inside one that is.
func covers(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(p string) bool { return plan.BlockAddress(p).Contains(plan.BlockAddress(path)) })
}

// resolve picks the object that a string means, among those that have it as an id or a name.
func (x *holdIndex) resolve(holder plan.Address, self *thing, owners []owner, m match) *thing {
	var best *thing
	bestScore := -1
	for _, o := range owners {
		if o.thing == self || isLabel(m.path) {
			continue
		}
		fit := sharedWords(o.Address.Type(), m.path)
		var named bool
		switch {
		case !o.plain:
			named = x.behavior(holder).declared || looksUnique(m.text) || x.dependsOn(self, o.thing)
		case m.enforced:
			named = fit > 0 && (x.behavior(holder).declared || fit > 1) || x.dependsOn(self, o.thing)
		default:
			named = fit > 0 && x.dependsOn(self, o.thing)
		}
		score := 0
		if o.plain {
			// Repeated modules use the same names, each for its own objects.
			if score = 2 * fit; o.Address.Module() == holder.Module() {
				score++
			}
		}
		// A sub-resource repeats its parent's id, so of two equal candidates the one upstream is meant.
		if named && (score > bestScore || score == bestScore && slices.Contains(best.Dependencies, o.Address.Block())) {
			best, bestScore = o.thing, score
		}
	}
	return best
}

// sharedWords counts how many of a type's last words an attribute path has: 2 for aws_db_subnet_group and subnet_group_name.
func sharedWords(resourceType, path string) (n int) {
	for words := resourceType; ; n++ {
		cut := strings.LastIndexByte(words, '_')
		if !strings.Contains(path, strings.TrimSuffix(words[cut+1:], "y")) { // "policy" as in "policies"
			return n
		}
		if cut < 0 {
			return n + 1
		}
		words = words[:cut]
	}
}

// looksUnique reports whether a string can only be an id that a service, or a simulated apply, made.
func looksUnique(id string) bool {
	for _, prefix := range []string{"arn:", "https://", "projects/", "/subscriptions/", "‹"} {
		if strings.HasPrefix(id, prefix) {
			return true
		}
	}
	tail := id[strings.LastIndexByte(id, '-')+1:]
	return len(tail) >= 8 && len(tail) < len(id) && strings.Trim(tail, "0123456789abcdef") == "" && strings.ContainsAny(tail, "abcdef")
}

// dependsOn looks in the stored state too, since planning can drop a dependency.
func (x *holdIndex) dependsOn(holder, held *thing) bool {
	if holder == nil {
		return false
	}
	if slices.Contains(holder.Dependencies, held.Address.Block()) {
		return true
	}
	stored, err := x.Plan.Stored()
	if err != nil {
		x.err = err
	}
	o := stored.Object(holder.storedAddress(), holder.Deposed)
	return o != nil && slices.Contains(o.Dependencies, held.storedAddress().Block())
}

func (t *thing) storedAddress() plan.Address {
	if t.change != nil && !t.change.MovedFrom.IsZero() {
		return t.change.MovedFrom
	}
	return t.Address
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
	x := w.indexDeleted()
	if x.owners == nil {
		return nil
	}
	var found findings
	existing := map[*graph.Operation]bool{}
	for i := range w.things {
		if w.cancelled() {
			return nil
		}
		t := &w.things[i]
		before := x.holds(t.Address, t, t.Values)
		var after []hold
		if t.update != nil {
			existing[t.update], after = true, x.holds(t.Address, t, t.change.After)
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
		if w.makes(op) && !existing[op] {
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
