package digraph

import "slices"

// A Cost gives the length of an edge: 0, 1, or Closed for an edge that a path may not take.
type Cost func(Edge) int

// Closed is the cost of an edge that is not to be taken.
const Closed = -1

// ShortestPath returns a shortest path of at least one edge, or nil. Its work grows with what it
// visits, not with the graph.
func (g *Graph) ShortestPath(from, to int32, cost Cost) []Edge {
	path, _, _ := g.shortest(from, to, cost, g.Len()+1)
	return path
}

// shortest searches level by level for a path shorter than limit.
func (g *Graph) shortest(from, to int32, cost Cost, limit int) (path []Edge, length, work int) {
	cameBy := map[int32]Edge{}
	var level, next []Edge
	expand := func(node int32) {
		work += len(g.Out(node))
		for _, a := range g.Out(node) {
			switch e := (Edge{node, a}); cost(e) {
			case 0:
				level = append(level, e)
			case 1:
				next = append(next, e)
			}
		}
	}
	expand(from)
	for ; length < limit && len(level)+len(next) > 0; length++ {
		for i := 0; i < len(level); i++ {
			e := level[i]
			if e.To == to {
				for path = append(path, e); e.From != from; path = append(path, e) {
					e = cameBy[e.From]
				}
				slices.Reverse(path)
				return path, length, work
			}
			if _, seen := cameBy[e.To]; !seen && e.To != from {
				cameBy[e.To] = e
				expand(e.To)
			}
		}
		level, next = next, level[:0]
	}
	return nil, 0, work
}

// cycleWork bounds the arcs that the search for one knot's cycle may visit. Finding the very shortest
// cycle is quadratic, and in a knot too large for this, the shortest found so far serves as well.
const cycleWork = 200_000

// ShortestCycle returns a shortest cycle of a knot, from its lowest node.
func (g *Graph) ShortestCycle(c Components, knot []int32, cost Cost) []Edge {
	var best []Edge
	limit, work := g.Len()+1, 0
	for _, start := range slices.Sorted(slices.Values(knot)) {
		// Cycles through lower nodes have had their turn.
		cycle, length, spent := g.shortest(start, start, func(e Edge) int {
			if e.To < start || c.Of[e.To] != c.Of[start] {
				return Closed
			}
			return cost(e)
		}, limit)
		if cycle != nil {
			best, limit = cycle, length
		}
		if work += spent; work > cycleWork {
			break
		}
	}
	return best
}
