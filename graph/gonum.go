package graph

import (
	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"

	"github.com/applyorder/applyorder/internal/digraph"
)

// Directed returns a view of the graph for gonum's algorithms and encoders. Its nodes are of type
// [Node] and its edges of type [Edge]. An edge leads from what runs first to what waits for it, so a
// topological order is an order of applying.
func (g *Graph) Directed() gonum.Directed { return directed{g} }

type directed struct{ graph *Graph }

func (d directed) has(id int64) bool { return 0 <= id && id < int64(d.graph.Len()) }

func (d directed) Node(id int64) gonum.Node {
	if !d.has(id) {
		return nil
	}
	return Node{d.graph, int32(id)}
}

func (d directed) Nodes() gonum.Nodes {
	if d.graph.Len() == 0 {
		return gonum.Empty
	}
	return iterator.NewImplicitNodes(0, d.graph.Len(), func(id int) gonum.Node { return d.graph.Node(id) })
}

func (d directed) From(id int64) gonum.Nodes { return d.neighbours(d.graph.waits.Reverse(), id) }

func (d directed) To(id int64) gonum.Nodes { return d.neighbours(d.graph.waits, id) }

func (d directed) neighbours(along *digraph.Graph, id int64) gonum.Nodes {
	if !d.has(id) || len(along.Out(int32(id))) == 0 {
		return gonum.Empty
	}
	arcs := along.Out(int32(id))
	return iterator.NewImplicitNodes(0, len(arcs), func(i int) gonum.Node { return Node{d.graph, arcs[i].To} })
}

func (d directed) Edge(from, to int64) gonum.Edge {
	if !d.has(from) || !d.has(to) {
		return nil
	}
	// A barrier can have many thousands of edges, so look from the end that has fewer.
	awaited, waiter := Node{d.graph, int32(from)}, Node{d.graph, int32(to)}
	edges := waiter.Waits()
	if len(d.graph.waits.Reverse().Out(awaited.id)) < len(d.graph.waits.Out(waiter.id)) {
		edges = awaited.Waiters()
	}
	for e := range edges {
		if e.Awaited == awaited && e.Waiter == waiter {
			return e
		}
	}
	return nil
}

func (d directed) HasEdgeFromTo(from, to int64) bool { return d.Edge(from, to) != nil }

func (d directed) HasEdgeBetween(x, y int64) bool {
	return d.HasEdgeFromTo(x, y) || d.HasEdgeFromTo(y, x)
}

// From implements gonum's graph.Edge. It returns the Awaited.
func (e Edge) From() gonum.Node { return e.Awaited }

// To implements gonum's graph.Edge. It returns the Waiter.
func (e Edge) To() gonum.Node { return e.Waiter }

// ReversedEdge implements gonum's graph.Edge. The edge has no meaning the other way round, so it stays as it is.
func (e Edge) ReversedEdge() gonum.Edge { return e }
