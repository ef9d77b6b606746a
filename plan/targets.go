package plan

import (
	"fmt"
	"slices"

	"github.com/applyorder/applyorder/internal/digraph"
	"github.com/applyorder/applyorder/internal/outline"
)

// A selection is what -target and -exclude leave of a configuration. The zero selection is everything.
type selection struct {
	planned []bool
	// targets holds the targets that name a part. Only those of its instances are planned.
	targets  map[int32][]Address
	excludes []Address
}

func (s selection) has(part int32) bool { return s.planned == nil || s.planned[part] }

func (s selection) hasInstance(part int32, address Address) bool {
	contains := func(a Address) bool { return a.Contains(address) }
	targets := s.targets[part]
	return s.has(part) && (targets == nil || slices.ContainsFunc(targets, contains)) && !slices.ContainsFunc(s.excludes, contains)
}

// selectParts takes the targets and all that they wait for in a graph over the parts, or else in the outline's own.
func (l *layout) selectParts(o Options, waits *digraph.Graph) selection {
	if len(o.Targets)+len(o.Excludes) == 0 {
		return selection{}
	}
	if waits == nil {
		waits = l.Graph
	}
	s := selection{planned: make([]bool, len(l.Parts)), targets: map[int32][]Address{}, excludes: o.Excludes}
	for _, target := range o.Targets {
		for _, part := range l.blocksIn(target) {
			s.planned[part] = true
			s.targets[part] = append(s.targets[part], target)
		}
	}
	if len(o.Excludes) > 0 {
		excluded := make([]bool, len(l.Parts))
		for _, exclude := range o.Excludes {
			for _, part := range l.blocksIn(exclude) {
				excluded[part] = true
			}
		}
		waits.Reverse().Spread(excluded)
		for part := range excluded {
			s.planned[part] = !excluded[part]
		}
		// The other instances of a block go on when one of them is excluded.
		for _, exclude := range o.Excludes {
			for _, part := range l.blocksIn(exclude) {
				s.planned[part] = exclude.String() != string(exclude.Block())
			}
		}
	}
	waits.Spread(s.planned)
	return s
}

// checkMoves refuses targets that leave out either end of a move, as the engines do.
func (o *Options) checkMoves(from, to Address) error {
	for _, end := range []Address{from, to} {
		contains := func(a Address) bool { return a.Contains(end) }
		if len(o.Targets) > 0 && !slices.ContainsFunc(o.Targets, contains) || slices.ContainsFunc(o.Excludes, contains) {
			return fmt.Errorf("%s moves to %s, and Terraform refuses a plan that leaves either out: target both, or store the move first with -refresh-only", from, to)
		}
	}
	return nil
}

// blocksIn returns the blocks and orphans that may have instances within an address.
func (l *layout) blocksIn(address Address) []int32 {
	block := address.Block()
	if !address.IsModule() {
		if part, ok := l.ByName[string(block)]; ok {
			return []int32{part}
		}
		return nil
	}
	var parts []int32
	for _, part := range l.byName {
		if block.Contains(BlockAddress(l.Parts[part].Name)) {
			parts = append(parts, part)
		}
	}
	return parts
}

// dependents returns the graph in which each block leads to those whose objects have stored a dependency on it.
func (l *layout) dependents(objectsOf [][]*Object) *digraph.Graph {
	var edges []digraph.Edge
	for part, objects := range objectsOf {
		for i, o := range objects {
			if i > 0 && slices.Equal(o.Dependencies, objects[i-1].Dependencies) {
				continue
			}
			for _, name := range o.Dependencies {
				if dependency, ok := l.ByName[string(name)]; ok && len(objectsOf[dependency]) > 0 {
					edges = append(edges, digraph.Edge{From: dependency, Arc: digraph.Arc{To: int32(part)}})
				}
			}
		}
	}
	return digraph.New(len(l.Parts), edges)
}

func (l *layout) isResource(part int32) bool {
	return l.Parts[part].Kind == outline.Block || l.Parts[part].Kind == outline.Orphan
}
