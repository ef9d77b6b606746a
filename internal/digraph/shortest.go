package digraph

import "slices"

// A Cost gives the length of an edge: 0, 1, or Closed for an edge that a path may not take.
type Cost func(Edge) int

// Closed is the cost of an edge that is not to be taken.
const Closed = -1

// ShortestPath returns a shortest path of at least one edge, or nil. After the first, its work
// grows with what it visits, not with the graph.
func (g *Graph) ShortestPath(from, to int32, cost Cost) []Edge {
	path, _, _ := g.shortest(from, to, cost, g.Len()+1)
	return path
}

// A front is one end of a search, which goes level by level.
type front struct {
	graph       *Graph
	steps       []step // by node
	search      uint32
	level, next []int32
	distance    int // of level
	work        int
}

// A step is how a search came to a node.
type step struct {
	search   uint32
	distance int32
	by       Edge
}

// start begins a new search, in the room of the last one.
func (f *front) start(g *Graph, node int32) {
	if f.steps == nil {
		f.steps = make([]step, g.Len())
	}
	*f = front{graph: g, steps: f.steps, search: f.search + 1, level: []int32{node}}
	f.steps[node] = step{search: f.search}
}

func (f *front) reached(node int32) (distance int, ok bool) {
	return int(f.steps[node].distance), f.steps[node].search == f.search
}

// peek returns the nearest node that is still to be expanded.
func (f *front) peek() (node int32, ok bool) {
	for len(f.level) > 0 || len(f.next) > 0 {
		if len(f.level) == 0 {
			f.level, f.next, f.distance = f.next, nil, f.distance+1
		}
		if node = f.level[0]; int(f.steps[node].distance) == f.distance {
			return node, true
		}
		f.level = f.level[1:]
	}
	return 0, false
}

// shortest finds a path shorter than limit. It searches from both ends, always on the cheaper side, so
// that it seldom looks at all the arcs of a node that has thousands.
func (g *Graph) shortest(from, to int32, cost Cost, limit int) (path []Edge, length, work int) {
	fronts, _ := g.fronts.Get().(*[2]front)
	if fronts == nil {
		fronts = new([2]front)
	}
	defer g.fronts.Put(fronts)
	fronts[0].start(g, from)
	fronts[1].start(g.Reverse(), to)
	var bridge Edge
	for length = limit; ; {
		ahead, okAhead := fronts[0].peek()
		behind, okBehind := fronts[1].peek()
		if !okAhead || !okBehind || fronts[0].distance+fronts[1].distance >= length {
			break
		}
		side, node := 0, ahead
		if fronts[1].work+len(fronts[1].graph.Out(behind)) < fronts[0].work+len(g.Out(ahead)) {
			side, node = 1, behind
		}
		f := &fronts[side]
		f.level, f.work = f.level[1:], f.work+len(f.graph.Out(node))
		for _, arc := range f.graph.Out(node) {
			e := Edge{node, arc}
			if side == 1 {
				e.From, e.To = e.To, e.From
			}
			c := cost(e)
			if c == Closed {
				continue
			}
			if other, met := fronts[1-side].reached(arc.To); met && f.distance+c+other < length {
				bridge, length = e, f.distance+c+other
			}
			if known, ok := f.reached(arc.To); !ok || f.distance+c < known {
				if f.steps[arc.To] = (step{f.search, int32(f.distance + c), e}); c == 0 {
					f.level = append(f.level, arc.To)
				} else {
					f.next = append(f.next, arc.To)
				}
			}
		}
	}
	if work = fronts[0].work + fronts[1].work; length == limit {
		return nil, 0, work
	}
	for path = append(make([]Edge, 0, length+1), bridge); path[len(path)-1].From != from; {
		path = append(path, fronts[0].steps[path[len(path)-1].From].by)
	}
	for slices.Reverse(path); path[len(path)-1].To != to; {
		path = append(path, fronts[1].steps[path[len(path)-1].To].by)
	}
	return path, length, work
}

// cycleWork bounds the arcs that the search for one knot's cycle may visit. Finding the very shortest
// cycle is quadratic, and in a knot too large for this, the shortest found so far serves as well.
const cycleWork = 200_000

// ShortestCycle returns a shortest cycle of a knot, from its lowest node. It sorts the knot.
func (g *Graph) ShortestCycle(c Components, knot []int32, cost Cost) []Edge {
	var best []Edge
	limit, work := g.Len()+1, 0
	slices.Sort(knot)
	for _, start := range knot {
		// Cycles through lower nodes have had their turn.
		cycle, length, spent := g.shortest(start, start, func(e Edge) int {
			if min(e.From, e.To) < start || c.Of[e.From] != c.Of[e.To] {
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
