package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/applyorder/applyorder/plan"
)

// A move is one thing that a fix can do.
type move struct {
	kind  moveKind
	block plan.BlockAddress
	// argument is an attribute, or several with spaces between, or the other block of a dependency.
	argument  string
	instances []plan.Address
}

type moveKind uint8

// The kinds of move, in the order in which a fix makes them.
const (
	// These run on the old configuration.
	clearDeposed moveKind = iota
	storeFlag
	storeDependency

	// These edit the wanted configuration, or the flags of all its applies.
	addFlag
	removeFlag
	addDependsOn
	removeDependsOn
	generateName
	stopIgnoring
	ignoreChanges
	omitArgument
	forget
	liftProtection
	skipRefresh
	addTarget
	destroyOthers

	// These split the change: each is an apply before the last.
	keepFirst
	holdBack
	targetFirst
)

func (k moveKind) splits() bool { return k >= keepFirst }

// edits reports whether the move changes the source of a block.
func (k moveKind) edits() bool { return addFlag <= k && k <= liftProtection }

// givesUp reports whether the move drops a part of what the user wanted.
func (k moveKind) givesUp() bool {
	return ignoreChanges <= k && k <= liftProtection || k == destroyOthers
}

func (m move) key() string { return fmt.Sprint(m.kind, m.block, m.argument, m.instances) }

// A recipe is the moves of one fix.
type recipe []move

// with returns a longer recipe, unless it has the move already, or its opposite.
func (r recipe) with(m move) (recipe, bool) {
	for _, other := range r {
		opposite := other.block == m.block && other.argument == m.argument && (min(m.kind, other.kind) == addFlag && max(m.kind, other.kind) == removeFlag ||
			min(m.kind, other.kind) == addDependsOn && max(m.kind, other.kind) == removeDependsOn)
		if opposite || other.key() == m.key() {
			return nil, false
		}
	}
	longer := append(slices.Clone(r), m)
	// A new split goes last among the splits, whatever its kind.
	slices.SortStableFunc(longer, func(a, b move) int {
		if a.kind.splits() && b.kind.splits() {
			return 0
		}
		if a.kind != b.kind {
			return int(a.kind) - int(b.kind)
		}
		return strings.Compare(a.key(), b.key())
	})
	return longer, true
}

func (r recipe) key() string {
	keys := make([]string, len(r))
	for i, m := range r {
		keys[i] = m.key()
	}
	return strings.Join(keys, "\n")
}

func (r recipe) includes(other recipe) bool {
	return !slices.ContainsFunc(other, func(m move) bool {
		return !slices.ContainsFunc(r, func(own move) bool { return own.key() == m.key() })
	})
}

func (r recipe) of(kinds ...moveKind) recipe {
	return slices.DeleteFunc(slices.Clone(r), func(m move) bool { return !slices.Contains(kinds, m.kind) })
}

func (r recipe) givesUp() bool {
	return slices.ContainsFunc(r, func(m move) bool { return m.kind.givesUp() })
}

// size is what a fix asks of its user: one for an edit, more for a further apply, and most for giving something up.
func (r recipe) size() (size int) {
	for _, m := range r {
		switch {
		case m.kind == liftProtection:
			size += 9
		case m.kind.givesUp():
			size += 6
		case m.kind == keepFirst || m.kind == holdBack:
			size += 4
		case m.kind == targetFirst || m.kind == clearDeposed:
			size += 3
		case m.kind == skipRefresh:
			size += 2
		default:
			size++
		}
	}
	if len(r.of(storeFlag, storeDependency)) > 0 {
		size++
	}
	return size
}
