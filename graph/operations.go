package graph

import (
	"github.com/applyorder/applyorder/internal/outline"
	"github.com/applyorder/applyorder/plan"
)

// An instance is a change that has at least one node.
type instance struct {
	*plan.Change
	block *block
	// maker is its create, read, update or check of conditions, and destroyer its delete or forget. Either may be None.
	maker, destroyer int32
	// current is the current object at its address, or nil.
	current *plan.Object
}

// A block holds the instances of one block, over all instances of its module.
type block struct {
	group
	module   plan.BlockAddress
	part     int32 // None for a block that is not configured
	byModule map[string]*group
}

// A group sorts the nodes of some instances of a block into the sets that edges join.
type group struct {
	instances []*instance
	// referents are the makers with the checks of conditions, which only references wait for.
	referents, makers set
	// destroyers are plain and createFirst together.
	destroyers, plain, createFirst set
	byKey                          map[plan.Key]*set
	room                           [1]*instance
}

// addOperations gives each change its maker and its destroyer.
func (b *builder) addOperations() {
	changes, objects := b.plan.Changes, b.plan.Prior.Objects()
	b.instances = make([]instance, 0, len(changes))
	b.blocks, b.blockOf = make(map[plan.BlockAddress]*block, min(len(changes), len(b.Parts))), make([]*block, len(b.Parts))
	var operations []Operation
	add := func(kind nodeKind, action plan.Action, c *plan.Change) int32 {
		if len(operations) == cap(operations) {
			operations = make([]Operation, 0, min(len(changes), 1024))
		}
		operations = append(operations, Operation{ID: -1, Action: action, Address: c.Address, Deposed: c.Deposed, Change: c})
		return b.addNode(kind, &operations[len(operations)-1])
	}
	for _, c := range changes {
		address := c.Address.Block()
		part, configured := b.ByName[string(address)]
		if configured = configured && b.Parts[part].Kind == outline.Block; !configured {
			part = outline.None
		}
		in := instance{Change: c, maker: outline.None, destroyer: outline.None}
		switch c.Action {
		case plan.NoOp:
			if !configured || !b.Parts[part].HasConditions || c.Deposed != "" || c.Kept == plan.Delete || b.plan.Mode == plan.Destroy {
				continue
			}
			in.maker = add(conditionsNode, plan.NoOp, c)
		case plan.Create, plan.Read, plan.Update:
			in.maker = add(operationNode, c.Action, c)
		case plan.Delete, plan.Forget:
			in.destroyer = add(operationNode, c.Action, c)
		case plan.CreateThenForget:
			in.maker, in.destroyer = add(operationNode, plan.Create, c), add(operationNode, plan.Forget, c)
		default:
			in.maker, in.destroyer = add(operationNode, plan.Create, c), add(operationNode, plan.Delete, c)
		}
		for len(objects) > 0 && objects[0].Address != c.Address && objects[0].Address.Compare(c.Address) < 0 {
			objects = objects[1:]
		}
		if len(objects) > 0 && objects[0].Address == c.Address && objects[0].Deposed == "" {
			in.current = objects[0]
		}
		if in.destroyer != outline.None {
			b.hasDestroyers = true
			b.nodes[in.destroyer].op.CreateFirst = c.DeletesLast(in.current)
		}
		if in.block = b.blocks[address]; in.block == nil {
			in.block = &block{module: address.Module(), part: part}
			if b.blocks[address] = in.block; configured {
				b.blockOf[part] = in.block
			}
		}
		b.instances = append(b.instances, in)
		b.join(&in.block.group, &b.instances[len(b.instances)-1])
	}
}

func (b *builder) join(g *group, in *instance) {
	if g.instances == nil {
		g.instances = g.room[:0]
	}
	g.instances = append(g.instances, in)
	if in.maker != outline.None {
		if g.referents.add(in.maker); in.Action != plan.NoOp {
			g.makers.add(in.maker)
		}
	}
	if in.destroyer != outline.None && !b.standsApart(in) {
		if g.destroyers.add(in.destroyer); b.nodes[in.destroyer].op.CreateFirst {
			g.createFirst.add(in.destroyer)
		} else {
			g.plain.add(in.destroyer)
		}
	}
}

func (b *builder) standsApart(in *instance) bool {
	return b.Rules.ForgetsStandApart && in.Action == plan.Forget
}

// inModule returns the instances of a block that lie in one module instance, or nil.
func (b *builder) inModule(of *block, module string) *group {
	if of.instances[0].Address.Module() == module && of.instances[len(of.instances)-1].Address.Module() == module {
		return &of.group
	}
	if of.byModule == nil {
		of.byModule = map[string]*group{}
		for _, in := range of.instances {
			g := of.byModule[in.Address.Module()]
			if g == nil {
				g = &group{}
				of.byModule[in.Address.Module()] = g
			}
			b.join(g, in)
		}
	}
	return of.byModule[module]
}

// withKey returns the makers that a reference with a literal key means, or nil.
func (g *group) withKey(key plan.Key) *set {
	if g.byKey == nil {
		g.byKey = map[plan.Key]*set{}
		for _, in := range g.instances {
			if key := in.Address.Key(); in.maker != outline.None {
				if g.byKey[key] == nil {
					g.byKey[key] = &set{}
				}
				g.byKey[key].add(in.maker)
			}
		}
	}
	return g.byKey[key]
}
