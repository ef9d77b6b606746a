package plan

import (
	"cmp"
	"slices"
	"strings"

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
	// byName has the blocks and orphans in the order of stored dependencies, and ranks the position of each there.
	byName, ranks []int32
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
	}
	blocks := slices.DeleteFunc(l.visitor.Reach(l.Graph, part, l.follow)[1:], func(p int32) bool { return !l.isResource(p) })
	l.sortByName(blocks, part)
	l.lastPart, l.last = part, nil
	if len(blocks) > 0 {
		l.last = make([]BlockAddress, len(blocks))
	}
	for i, block := range blocks {
		l.last[i] = BlockAddress(l.Parts[block].Name)
	}
	return l.last
}

// sortByName sorts the blocks that the visitor has just reached from a part.
func (l *lifecycle) sortByName(blocks []int32, from int32) {
	const few = 16
	byName := func(a, b int32) int { return strings.Compare(l.Parts[a].Name, l.Parts[b].Name) }
	if len(blocks) <= few {
		slices.SortFunc(blocks, byName)
		return
	}
	if l.ranks == nil {
		l.byName, l.ranks = slices.Clone(l.resources), make([]int32, len(l.Parts))
		slices.SortFunc(l.byName, byName)
		for rank, block := range l.byName {
			l.ranks[block] = int32(rank)
		}
	}
	if len(blocks) <= len(l.byName)/16 {
		slices.SortFunc(blocks, func(a, b int32) int { return cmp.Compare(l.ranks[a], l.ranks[b]) })
		return
	}
	// Picking from the sorted list of all blocks beats sorting this many.
	blocks = blocks[:0]
	for _, block := range l.byName {
		if l.visitor.Reached(block) && block != from {
			blocks = append(blocks, block)
		}
	}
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
