package graph

import (
	"slices"

	"github.com/applyorder/applyorder/internal/digraph"
	"github.com/applyorder/applyorder/internal/outline"
	"github.com/applyorder/applyorder/plan"
)

// Build returns the apply graph of a plan. Its size is linear in the size of the plan and its state.
// If the configuration has a cycle, the graph has that and no operations.
func Build(p *plan.Plan) *Graph {
	b := newBuilder(p)
	passes := []func(){
		b.addOperations,
		b.addConfigurationEdges,
		b.addCheckEdges,
		b.addDestroyEdges,
		b.dropProviderLoops,
		b.invertCreateFirst,
		b.pruneUnused,
	}
	if p.Cyclic {
		passes = []func(){b.addPlanningEdges}
	}
	for _, pass := range passes {
		pass()
	}
	whole := digraph.New(len(b.nodes), b.edges)
	return b.order(whole, b.cutToTargets(whole))
}

// A builder holds a graph under construction. Node n is part n of the outline, as far as there are parts.
type builder struct {
	*outline.Outline
	plan  *plan.Plan
	nodes []node
	edges []digraph.Edge

	instances []instance
	blocks    map[plan.BlockAddress]*block
	blockOf   []*block // by part
	// bundles are the destroy edges that wait for dropProviderLoops. Without severalProviders, none needs to.
	bundles          []bundle
	severalProviders bool
	hasDestroyers    bool
	unstable         []Race
}

func newBuilder(p *plan.Plan) *builder {
	o := outline.Of(p)
	b := &builder{
		Outline: o, plan: p,
		nodes: make([]node, len(o.Parts), len(o.Parts)+2*len(p.Changes)),
		edges: make([]digraph.Edge, 0, len(o.Links)+6*len(p.Changes)),
	}
	for part := range b.nodes {
		b.nodes[part].part = int32(part)
	}
	return b
}

func (b *builder) addNode(kind nodeKind, op *Operation) int32 {
	b.nodes = append(b.nodes, node{kind, outline.None, op})
	return int32(len(b.nodes) - 1)
}

// wait draws the edge "waiter waits for awaited".
func (b *builder) wait(waiter, awaited int32, why cause) {
	if len(b.edges) == cap(b.edges) {
		b.edges = slices.Grow(b.edges, len(b.edges)) // append's own steps would copy a long list five times
	}
	b.edges = append(b.edges, edge(waiter, awaited, why))
}

func edge(waiter, awaited int32, why cause) digraph.Edge {
	return digraph.Edge{From: waiter, Arc: digraph.Arc{To: awaited, Label: uint32(why)}}
}

// A set is some operations that wait, or are waited for, together. An edge between two sets goes from
// the gate of one to the done of the other, so that it costs one edge whatever their sizes.
type set struct {
	members []int32
	// gate and done are 0 until they are needed. No barrier is node 0.
	gate, done int32
	// room saves most sets, which have one member, an allocation.
	room [1]int32
}

func (s *set) add(member int32) {
	if s.members == nil {
		s.members = s.room[:0]
	}
	s.members = append(s.members, member)
}

func (s *set) empty() bool { return len(s.members) == 0 }

// gate returns a node that all members wait for.
func (b *builder) gate(s *set) int32 {
	if len(s.members) == 1 {
		return s.members[0]
	}
	if s.gate == 0 {
		s.gate = b.addNode(barrierNode, b.nodes[s.members[0]].op)
		for _, member := range s.members {
			b.wait(member, s.gate, grouped)
		}
	}
	return s.gate
}

// done returns a node that waits for all members.
func (b *builder) done(s *set) int32 {
	if len(s.members) == 1 {
		return s.members[0]
	}
	if s.done == 0 {
		s.done = b.addNode(barrierNode, b.nodes[s.members[0]].op)
		for _, member := range s.members {
			b.wait(s.done, member, grouped)
		}
	}
	return s.done
}
