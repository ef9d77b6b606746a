package plan

import (
	"slices"

	"github.com/applyorder/applyorder/internal/digraph"
	"github.com/applyorder/applyorder/internal/outline"
)

// spreadFlag forces create_before_destroy onto all that a planned block with the flag depends on.
// It goes breadth first, so that the chain to the flag's owner is a shortest one.
func (l *layout) spreadFlag(planned []bool) {
	l.FlagOwner, l.ForcedBy = make([]int32, len(l.Parts)), make([]int32, len(l.Parts))
	var queue []int32
	for part := range int32(len(l.Parts)) {
		l.FlagOwner[part] = outline.None
		if l.Parts[part].Flag != nil && (planned == nil || planned[part]) {
			l.FlagOwner[part], queue = part, append(queue, part)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, arc := range l.Graph.Out(queue[i]) {
			if !l.CreatesFirst(arc.To) {
				l.FlagOwner[arc.To], l.ForcedBy[arc.To] = l.FlagOwner[queue[i]], int32(arc.Label)
				queue = append(queue, arc.To)
			}
		}
	}
}

// A lifecycle is the half of the planner that needs no provider: it picks the direction of each
// replacement, and says what planning and applying store with each object.
type lifecycle struct {
	*layout
	visitor *digraph.Visitor
	// follow picks the links that count. With nil, all do, as in planning.
	follow func(digraph.Edge) bool
	// Dependencies are transitive, so all lists together can be quadratic. Each is made only when asked for.
	lastPart int32
	last     []BlockAddress
	ranks    []int32
}

func (l *layout) lifecycle() *lifecycle { return &lifecycle{layout: l, lastPart: outline.None} }

func (l *lifecycle) replacement(part int32) Action {
	if l.CreatesFirst(part) {
		return CreateThenDelete
	}
	return DeleteThenCreate
}

// dependencies returns the blocks that a part depends on, directly or not, sorted.
func (l *lifecycle) dependencies(part int32) []BlockAddress {
	if part == l.lastPart {
		return l.last
	}
	if l.visitor == nil {
		l.visitor = digraph.NewVisitor(len(l.Parts))
		l.ranks = make([]int32, len(l.Parts))
		for rank, block := range l.byName {
			l.ranks[block] = int32(rank)
		}
	}
	upstream := l.visitor.Reach(l.Graph, part, l.follow)[1:]
	blocks := upstream[:0]
	if len(upstream) > len(l.byName)/16 {
		// Picking from the sorted list of all blocks beats sorting this many.
		for rank, block := range l.byName {
			if l.visitor.Reached(block) && block != part {
				blocks = append(blocks, int32(rank))
			}
		}
	} else {
		for _, p := range upstream {
			if l.isResource(p) {
				blocks = append(blocks, l.ranks[p])
			}
		}
		slices.Sort(blocks)
	}
	l.lastPart, l.last = part, nil
	if len(blocks) > 0 {
		l.last = make([]BlockAddress, len(blocks))
	}
	for i, rank := range blocks {
		l.last[i] = BlockAddress(l.Parts[l.byName[rank]].Name)
	}
	return l.last
}

// restate writes into an object that is still configured what planning stores with it.
func (l *lifecycle) restate(o *Object, part int32, action Action, options *Options) {
	if !options.SkipRefresh || !l.Rules.OnlyRefreshStoresFlag || action == NoOp && !slices.Equal(o.Dependencies, l.dependencies(part)) {
		o.CreateBeforeDestroy = l.CreatesFirst(part)
	}
	switch {
	case action == NoOp && options.Mode != RefreshOnly:
		o.Dependencies = l.dependencies(part)
	case !options.SkipRefresh:
		o.Dependencies = union(o.Dependencies, l.dependencies(part))
	}
}

// union merges two lists of dependencies into a sorted one.
func union(stored, configured []BlockAddress) []BlockAddress {
	if len(stored) == 0 || slices.Equal(stored, configured) {
		return configured
	}
	merged := slices.Concat(stored, configured)
	slices.Sort(merged)
	return slices.Compact(merged)
}
