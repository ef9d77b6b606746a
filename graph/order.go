package graph

import (
	"cmp"
	"slices"

	"github.com/applyorder/applyorder/internal/digraph"
)

// order numbers the operations by wave, drops the barriers that order nothing, and finds the cycles.
func (b *builder) order(whole *digraph.Graph, stays []bool) *Graph {
	components := whole.Components()
	level := b.levels(whole, components)
	g := &Graph{plan: b.plan, outline: b.Outline, unstable: b.unstable}

	// A barrier matters if it is in a cycle, or between two operations.
	kept, matters, waves := make([]int32, 0, len(b.nodes)), make([]bool, len(b.nodes)), int32(0)
	for n, node := range b.nodes {
		switch {
		case node.kind != operationNode:
		case stays == nil || stays[n]:
			kept, matters[n], waves = append(kept, int32(n)), true, max(waves, level[n])
		default:
			g.cut = append(g.cut, node.op)
		}
	}
	whole.Spread(matters)
	for n := range matters {
		matters[n] = matters[n] && level[n] > 0
	}
	knots := slices.DeleteFunc(slices.Clone(components.Knots), func(knot []int32) bool { return stays != nil && !stays[knot[0]] })
	for _, knot := range knots {
		for _, n := range knot {
			matters[n] = true
		}
	}

	// Nodes were added in the order of their addresses.
	byWave := digraph.BucketsOf(int(waves)+1, kept, func(i int) int32 { return level[kept[i]] })
	operations := copy(kept, byWave.All())
	for n, node := range b.nodes {
		if matters[n] && node.kind != operationNode {
			kept = append(kept, int32(n))
		}
	}
	ids := make([]int32, len(b.nodes))
	g.nodes, g.level, g.operations = make([]node, len(kept)), make([]int32, len(kept)), make([]*Operation, operations)
	for id, n := range kept {
		ids[n], g.nodes[id], g.level[id] = int32(id), b.nodes[n], level[n]
		if id < operations {
			op := b.nodes[n].op
			op.ID, op.Wave, g.operations[id] = id, int(level[n]), op
		}
	}
	// Of several edges between two nodes, the first stays.
	edges, lastFrom := b.edges[:0], make([]int32, len(kept))
	for id, n := range kept {
		for _, arc := range whole.Out(n) {
			if to := ids[arc.To]; matters[arc.To] && lastFrom[to] != int32(id+1) {
				edges, lastFrom[to] = append(edges, edge(int32(id), to, cause(arc.Label))), int32(id+1)
			}
		}
	}
	g.waits = digraph.New(len(kept), edges)
	if len(knots) > 0 {
		g.findCycles()
	}
	return g
}

// levels counts, for each node, the operations in the longest chain that ends there. A knot counts as one.
func (b *builder) levels(whole *digraph.Graph, c digraph.Components) []int32 {
	level := make([]int32, len(b.nodes))
	for start, end := 0, 1; end <= len(c.Order); end++ {
		if end < len(c.Order) && c.Of[c.Order[end]] == c.Of[c.Order[start]] {
			continue
		}
		var below, own int32
		for _, n := range c.Order[start:end] {
			if b.nodes[n].kind == operationNode {
				own = 1
			}
			for _, arc := range whole.Out(n) {
				below = max(below, level[arc.To])
			}
		}
		for _, n := range c.Order[start:end] {
			level[n] = below + own
		}
		start = end
	}
	return level
}

func (g *Graph) findCycles() {
	components := g.waits.Components()
	for _, knot := range components.Knots {
		path := g.waits.ShortestCycle(components, knot, hopCost)
		cycle := Cycle{Chain: g.chain(path), Nodes: make([]Node, 0, len(path))}
		for _, e := range slices.Backward(path) {
			cycle.Nodes = append(cycle.Nodes, Node{g, e.To})
		}
		for _, n := range knot {
			if op := (Node{g, n}).Operation(); op != nil {
				cycle.Knot = append(cycle.Knot, op)
			}
		}
		g.cycles = append(g.cycles, cycle)
	}
	slices.SortFunc(g.cycles, func(a, b Cycle) int { return cmp.Compare(a.Nodes[0].id, b.Nodes[0].id) })
}
