package graph

import (
	"slices"

	"github.com/applyorder/applyorder/internal/digraph"
	"github.com/applyorder/applyorder/internal/outline"
	"github.com/applyorder/applyorder/plan"
)

// cutToTargets marks the nodes that stay: the targets and what they wait for, or all but the excluded
// and what waits for those. It returns nil if all stay.
func (b *builder) cutToTargets(whole *digraph.Graph) []bool {
	switch {
	case b.plan.Cyclic:
	case len(b.plan.Targets) > 0:
		stays := b.named(b.plan.Targets, true)
		whole.Spread(stays)
		return stays
	case len(b.plan.Excludes) > 0:
		stays := b.named(b.plan.Excludes, false)
		whole.Reverse().Spread(stays)
		for n := range stays {
			stays[n] = !stays[n]
		}
		return stays
	}
	return nil
}

// named marks the operations within the addresses, and their blocks.
func (b *builder) named(addresses []plan.Address, blocksOfInstances bool) []bool {
	var blocks []plan.BlockAddress
	for _, a := range addresses {
		if blocksOfInstances || a.String() == string(a.Block()) {
			blocks = append(blocks, a.Block())
		}
	}
	marked := make([]bool, len(b.nodes))
	for n, node := range b.nodes {
		switch node.kind {
		case operationNode, conditionsNode:
			marked[n] = slices.ContainsFunc(addresses, func(a plan.Address) bool { return a.Contains(node.op.Address) })
		case partNode:
			part := &b.Parts[node.part]
			marked[n] = part.Kind == outline.Block && slices.ContainsFunc(blocks, func(a plan.BlockAddress) bool { return a.Contains(plan.BlockAddress(part.Name)) })
		}
	}
	return marked
}
