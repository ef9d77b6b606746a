package graph

import "github.com/applyorder/applyorder/internal/outline"

// Label is [Edge.Reason] in a few words, for an arrow whose ends are named already.
func (e Edge) Label() string {
	if e.Inverted() {
		switch {
		case e.cause&whatIf != 0:
			return "inverted by the what-if"
		case e.Waiter.graph.nodes[e.Waiter.id].op.Deposed != "":
			return "deposed objects go last"
		case e.flagOwner() == nil:
			return "stored create_before_destroy"
		}
		return "create_before_destroy"
	}
	switch rule := e.Rule(); rule {
	case Reference:
		switch link := e.link(); {
		case link.Via == outline.Condition:
			return "reference in a condition"
		case link.Via == outline.Provisioner:
			return "reference in a provisioner"
		case link.Argument != "":
			return "reference in " + link.Argument
		}
		return "reference"
	case Check:
		return "checks come last"
	case Provider:
		return "provider configuration"
	case Module:
		return "part of the module"
	case Replacement:
		return "old object goes first"
	case DependencyFirst:
		return "dependency is deleted first"
	case DependentFirst:
		return "dependent is deleted first"
	default:
		return string(rule)
	}
}
