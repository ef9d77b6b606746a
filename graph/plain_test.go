package graph_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
)

// A plainGraph leads from each node to all that it waits for. It is drawn as the engine draws its own,
// with an edge for every pair of instances, and shares no code with Build.
type plainGraph map[string][]string

func (g plainGraph) wait(waiter string, awaited ...string) { g[waiter] = append(g[waiter], awaited...) }

func (g plainGraph) reach(from string) map[string]bool {
	reached := map[string]bool{}
	for todo := slices.Clone(g[from]); len(todo) > 0; todo = todo[1:] {
		if !reached[todo[0]] {
			reached[todo[0]] = true
			todo = append(todo, g[todo[0]]...)
		}
	}
	return reached
}

// A plainOperation is a maker or a destroyer.
type plainOperation struct {
	plan.Address
	name                  string
	destroys, createFirst bool
}

func plainOperations(p *plan.Plan) (operations []plainOperation) {
	for _, c := range p.Changes {
		for action := range strings.SplitSeq(c.Action.String(), " then ") {
			op := plainOperation{Address: c.Address, name: action + " " + c.Address.String(), destroys: action == "delete" || action == "forget"}
			if c.Deposed != "" {
				op.name += " deposed " + c.Deposed
			}
			op.createFirst = action == "delete" && (c.Action == plan.CreateThenDelete || c.Deposed != "" || p.Prior.Object(c.Address, "").CreateBeforeDestroy)
			if c.Action != plan.NoOp {
				operations = append(operations, op)
			}
		}
	}
	return operations
}

// configurationEdges joins blocks, makers, and the start and the close of the module.
func configurationEdges(d design, operations []plainOperation) plainGraph {
	const moduleClose = theModule + " (close)"
	g := plainGraph{moduleClose: {theModule}}
	makers := func(name string, key plan.Key) (names []string) {
		for _, op := range operations {
			if !op.destroys && string(op.Block()) == name && (key == plan.NoKey || op.Key() == key) {
				names = append(names, op.name)
			}
		}
		return names
	}
	for name, b := range d {
		if b.forgotten {
			continue
		}
		for _, node := range append(makers(name, plan.NoKey), name) {
			if node != name {
				g.wait(node, name)
			}
			if inModule(name) {
				g.wait(node, theModule)
				g.wait(moduleClose, node)
			}
			for _, r := range b.references {
				switch narrowed := makers(r.to, r.key); {
				case r.to == theModule:
					g.wait(node, theModule, moduleClose)
				case r.key != plan.NoKey && narrowed != nil:
					g.wait(node, narrowed...)
				default:
					g.wait(node, append(makers(r.to, plan.NoKey), r.to)...)
				}
			}
		}
	}
	return g
}

func drawPlainGraph(d design, p *plan.Plan) (plainGraph, []plainOperation) {
	operations := plainOperations(p)
	g, blocks := configurationEdges(d, operations), configurationEdges(d, nil)
	dependsOn := func(x, dependency plainOperation) bool {
		if x.Module() != dependency.Module() && x.Block().Module() == dependency.Block().Module() {
			return false
		}
		if current := p.Prior.Object(x.Address, ""); current != nil {
			return slices.Contains(current.Dependencies, dependency.Block())
		}
		return blocks.reach(string(x.Block()))[string(dependency.Block())]
	}
	for _, waiter := range operations {
		for _, destroyer := range operations {
			switch ownOrDependency := !waiter.destroys && (waiter.Address == destroyer.Address || dependsOn(waiter, destroyer)); {
			case !destroyer.destroys || !ownOrDependency && !dependsOn(destroyer, waiter):
			case !waiter.destroys && destroyer.createFirst:
				g.wait(destroyer.name, waiter.name)
			default:
				g.wait(waiter.name, destroyer.name)
			}
		}
	}
	return g, operations
}

func TestBarriersKeepTheOrderOfThePlainGraph(t *testing.T) {
	met := map[string]bool{}
	forRandomSteps(t, func(t *rapid.T, s step) {
		plain, operations := drawPlainGraph(s.design, s.Plan)
		if len(operations) != len(s.Graph.Operations()) {
			t.Fatalf("the operations are %v, want %v", s.Graph.Operations(), operations)
		}
		hasCycle := false
		for _, op := range s.Graph.Operations() {
			reached := plain.reach(op.String())
			want := slices.DeleteFunc(graph.Names(s.Graph.Operations()), func(name string) bool { return !reached[name] })
			if got := graph.Names(s.Graph.Upstream(op)); !slices.Equal(got, want) {
				t.Fatalf("%s waits for %q, want %q", op, got, want)
			}
			hasCycle = hasCycle || reached[op.String()]
			for kind, is := range map[string]bool{"cycle": hasCycle, "deposed": op.Deposed != "", "forget": op.Action == plan.Forget, "inverted": op.CreateFirst && want != nil} {
				if is {
					met[kind] = true
				}
			}
		}
		if hasCycle != (len(s.Graph.Cycles()) > 0) {
			t.Fatalf("there are %d cycles, but the plain graph has one: %t", len(s.Graph.Cycles()), hasCycle)
		}
	})
	if len(met) < 4 {
		t.Errorf("the histories met only %v", slices.Sorted(maps.Keys(met)))
	}
}
