package digraph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const far = 1000

// labelCost reads an edge's cost from its label.
func labelCost(e Edge) int { return int(e.Label) - 1 }

// forRandomGraphs passes small graphs with the length of a shortest path of at least one edge between
// each two nodes, by Floyd and Warshall. Labels count up from lowest, and 0 closes an edge.
func forRandomGraphs(lowest uint32, check func(g *Graph, distance [][]int)) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		n := 1 + random.Int32N(8)
		edges, distance := make([]Edge, random.Int32N(2*n+1)), make([][]int, n)
		for i := range distance {
			distance[i] = slices.Repeat([]int{far}, int(n))
		}
		for i := range edges {
			e := Edge{random.Int32N(n), Arc{random.Int32N(n), lowest + random.Uint32N(3-lowest)}}
			if edges[i] = e; labelCost(e) != Closed {
				distance[e.From][e.To] = min(distance[e.From][e.To], labelCost(e))
			}
		}
		for via := range n {
			for from := range n {
				for to := range n {
					distance[from][to] = min(distance[from][to], distance[from][via]+distance[via][to])
				}
			}
		}
		check(New(int(n), edges), distance)
	}
}

// length returns the cost of a path, after checking that it is one.
func length(t *testing.T, g *Graph, path []Edge, from, to int32) (sum int) {
	t.Helper()
	if path == nil {
		return far
	}
	for _, e := range path {
		if e.From != from || !slices.Contains(g.Out(from), e.Arc) || labelCost(e) == Closed {
			t.Fatalf("%v is no path in %v", path, g)
		}
		from, sum = e.To, sum+labelCost(e)
	}
	if from != to {
		t.Fatalf("%v does not end at %d", path, to)
	}
	return sum
}

func TestShortestPath(t *testing.T) {
	forRandomGraphs(0, func(g *Graph, distance [][]int) {
		for from := range int32(g.Len()) {
			for to := range int32(g.Len()) {
				if got := length(t, g, g.ShortestPath(from, to, labelCost), from, to); got != distance[from][to] {
					t.Fatalf("%v: from %d to %d is %d, want %d", g, from, to, got, distance[from][to])
				}
			}
		}
	})
}

func TestSearches(t *testing.T) {
	forRandomGraphs(1, func(g *Graph, distance [][]int) {
		visitor := NewVisitor(g.Len())
		for from := range int32(g.Len()) {
			forward, backward := make([]bool, g.Len()), make([]bool, g.Len())
			forward[from], backward[from] = true, true
			g.Spread(forward)
			g.Reverse().Spread(backward)
			reached := visitor.Reach(g, from, nil)
			for to := range int32(g.Len()) {
				want := from == to || distance[from][to] < far
				if forward[to] != want || visitor.Reached(to) != want || slices.Contains(reached, to) != want || backward[to] != (from == to || distance[to][from] < far) {
					t.Fatalf("%v: a search is wrong between %d and %d", g, from, to)
				}
			}
		}
	})
}

func TestComponentsAndTheirCycles(t *testing.T) {
	forRandomGraphs(1, func(g *Graph, distance [][]int) {
		c := g.Components()
		for a := range int32(g.Len()) {
			if slices.Contains(slices.Concat(c.Knots...), a) != (distance[a][a] < far) {
				t.Fatalf("%v: the knots %v are wrong about %d", g, c.Knots, a)
			}
			for b := range int32(g.Len()) {
				leads := distance[a][b] < far
				together := a == b || leads && distance[b][a] < far
				if (c.Of[a] == c.Of[b]) != together || leads && !together && (c.Of[a] < c.Of[b] || slices.Index(c.Order, a) < slices.Index(c.Order, b)) {
					t.Fatalf("%v: %+v is wrong about %d and %d", g, c, a, b)
				}
			}
		}
		for _, knot := range c.Knots {
			want, cycle := far, g.ShortestCycle(c, knot, labelCost)
			for _, n := range knot {
				want = min(want, distance[n][n])
			}
			if got := length(t, g, cycle, cycle[0].From, cycle[0].From); got != want {
				t.Fatalf("%v: the cycle of %v has the length %d, want %d", g, knot, got, want)
			}
		}
	})
}

func TestALongRing(t *testing.T) {
	const n = 100_000
	edges := make([]Edge, n)
	for i := range int32(n) {
		edges[i] = Edge{i, Arc{(i + 1) % n, 2}}
	}
	g := New(n, edges)
	if c := g.Components(); len(c.Knots) != 1 || len(g.ShortestCycle(c, c.Knots[0], labelCost)) != n {
		t.Errorf("the ring has %d knots, or is not its own cycle", len(c.Knots))
	}
}
