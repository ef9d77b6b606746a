package graph

import (
	"strings"

	"github.com/applyorder/applyorder/internal/outline"
	"github.com/applyorder/applyorder/plan"
)

// addPlanningEdges draws the graph that planning walks, which is the outline itself.
func (b *builder) addPlanningEdges() {
	for i, link := range b.Links {
		b.wait(link.From, link.To, linked(i))
	}
}

// addConfigurationEdges draws what references, modules and providers make parts and operations wait for.
func (b *builder) addConfigurationEdges() {
	pruned := b.unusedValues()
	for i := range b.Links {
		link := &b.Links[i]
		switch {
		case !b.applies(link) || pruned != nil && (pruned[link.From] || pruned[link.To]):
		case b.Rules.BlocksWaitForRepetitionOnly && b.Parts[link.From].Kind == outline.Block && link.Via.IsReference() && link.Via != outline.Repetition:
		default:
			b.follow(link.From, i, nil)
		}
	}
	for i := range b.instances {
		in := &b.instances[i]
		if in.maker != outline.None {
			b.placeMaker(in)
		}
		if in.destroyer != outline.None {
			b.placeDestroyer(in)
		}
	}
}

// applies reports whether a link still counts once planning is over.
func (b *builder) applies(link *outline.Link) bool {
	return link.Via != outline.Import && b.Parts[link.From].Kind != outline.Orphan && b.Parts[link.To].Kind != outline.Orphan
}

// follow makes a node wait for what a link leads to. For a block, that is its makers too. With a
// peer, only the makers in the peer's module instance count.
func (b *builder) follow(waiter int32, index int, peer *instance) {
	link, why := &b.Links[index], linked(index)
	to := b.blockOf[link.To]
	if to == nil || to.referents.empty() {
		b.wait(waiter, link.To, why)
		return
	}
	visible := &to.group
	if peer != nil {
		visible = b.inModule(to, peer.Address.Module())
	}
	if key := plan.Key(link.Key); key != plan.NoKey && to.withKey(key) != nil {
		if visible != nil && visible.withKey(key) != nil {
			b.wait(waiter, b.done(visible.withKey(key)), why)
		}
		return
	}
	if visible != nil && !visible.referents.empty() {
		b.wait(waiter, b.done(&visible.referents), why)
		if !b.Rules.KeyedMakersSkipBlock {
			return // they wait for the block
		}
	}
	b.wait(waiter, link.To, why)
}

func (b *builder) placeMaker(in *instance) {
	keyed := b.Rules.KeyedMakersSkipBlock && strings.Contains(in.Address.Module(), "[")
	if !keyed {
		b.wait(in.maker, in.block.part, grouped)
	}
	// Where the block does not wait for all that its makers refer to, they do so themselves.
	if !keyed && !b.Rules.BlocksWaitForRepetitionOnly {
		return
	}
	peers := &b.inModule(in.block, in.Address.Module()).referents
	if peers.members[0] != in.maker {
		return
	}
	for _, arc := range b.Graph.Out(in.block.part) {
		if b.applies(&b.Links[arc.Label]) {
			b.follow(b.gate(peers), int(arc.Label), in)
		}
	}
}

func (b *builder) placeDestroyer(in *instance) {
	if provider, ok := b.providerOf(in.Change); ok {
		b.wait(in.destroyer, provider, providedBy)
	}
	if start, ok := b.ByName[string(in.block.module)]; ok && b.standsApart(in) {
		b.wait(in.destroyer, start, inModule)
		b.wait(outline.CloseOf(start), in.destroyer, inModule)
	}
}

func (b *builder) providerOf(c *plan.Change) (part int32, ok bool) {
	part, ok = b.Providers[outline.Provider{Module: string(c.Provider.Module), Source: c.Provider.Source, Alias: c.Provider.Alias}]
	// A provider that waits for nothing orders nothing.
	return part, ok && len(b.Graph.Out(part)) > 0
}

// unusedValues marks the variables, locals and module outputs that the engine drops because only a close waits for them.
func (b *builder) unusedValues() []bool {
	if !b.Rules.PrunesUnusedValues {
		return nil
	}
	unused := make([]bool, len(b.Parts))
	for part, p := range b.Parts {
		unused[part] = p.Kind == outline.Variable || p.Kind == outline.Local || p.Kind == outline.Output && p.Start != outline.None
	}
	for i := len(b.Components.Order) - 1; i >= 0; i-- {
		if part := b.Components.Order[i]; !unused[part] && b.Parts[part].Kind != outline.Close {
			for _, arc := range b.Graph.Out(part) {
				unused[arc.To] = unused[arc.To] && !b.applies(&b.Links[arc.Label])
			}
		}
	}
	return unused
}
