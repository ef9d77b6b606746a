package main

import "slices"

// addAndRemove plans the step from an object without block to one with it, and the step back.
func (p *prober) addAndRemove(block *field, without, with *baseline) {
	step := func(from, to *baseline) {
		proposed := block.set(from.state, block.get(to.config))
		e, err := p.plan(from.state, proposed, to.config, from.noise)
		p.record(block, judge(e, err, from.state, block), e, err)
	}
	step(without, with)
	if !p.at(block).Computed { // leaving such a block out keeps it
		step(with, without)
	}
}

// A setting is what one side of a probe has for an attribute.
type setting int

const (
	first setting = iota // sample
	second
	notSet
	notKnown
)

type step struct{ from, to setting }

// probeLeaves changes each attribute of a block. Most nested blocks update in place as a whole,
// which three plans show for all their attributes at once.
func (p *prober) probeLeaves(block *field, base *baseline) {
	leaves := settableLeaves(block)
	if block != p.root && len(leaves) > 1 && p.allUpdate(base, leaves) {
		return
	}
	for _, leaf := range leaves {
		seen := p.at(leaf)
		p.probeLeaf(leaf, func(setting) *baseline { return base })
		if slices.Contains(seen.Changed, replaced) && slices.Contains(seen.Changed, updated) {
			// The made-up state may be at fault: it lacks what the provider derives from the attribute.
			seen.Changed = nil
			p.probeLeaf(leaf, func(from setting) *baseline { return p.createdWith(base, leaf, from) })
		}
		// From the second sample: the older SDK takes an unknown bool for false.
		seen.Unknown, _, _ = p.change(base, []*field{leaf}, step{second, notKnown})
	}
}

// probeLeaf takes each step that a configuration can take, from the baseline that start gives for it.
func (p *prober) probeLeaf(leaf *field, start func(from setting) *baseline) {
	steps := []step{{first, second}, {second, first}}
	if !leaf.required {
		steps = append(steps, step{notSet, second})
		if !leaf.computed { // otherwise leaving it out keeps its value
			steps = append(steps, step{second, notSet})
		}
	}
	for _, s := range steps {
		var o outcome
		var e effect
		err := p.retrying(func() (err error) {
			o, e, err = p.change(start(s.from), []*field{leaf}, s)
			return err
		})
		p.record(leaf, o, e, err)
	}
}

// createdWith returns base as it would be had it been created with a setting, or else as it is.
func (p *prober) createdWith(base *baseline, leaf *field, with setting) *baseline {
	if with == notSet {
		return base
	}
	config := leaf.set(base.config, p.samples.value(leaf, with))
	created, err := p.plan(nil, config, config, effect{})
	if err != nil {
		return base
	}
	return &baseline{config: config, state: p.applied(p.root, created.planned, true), noise: base.noise}
}

func (p *prober) allUpdate(base *baseline, leaves []*field) bool {
	var recomputes []string
	for _, s := range []step{{second, notKnown}, {second, first}, {first, second}} {
		o, e, _ := p.change(base, leaves, s)
		if o != updated {
			return false
		}
		recomputes = e.recomputes
	}
	for _, leaf := range leaves {
		seen := p.at(leaf)
		seen.Changed, seen.Unknown, seen.Recomputes = []outcome{updated, updated}, updated, recomputes
	}
	return true
}

// change plans one step for some leaves at once.
func (p *prober) change(base *baseline, leaves []*field, s step) (outcome, effect, error) {
	prior, proposed, config := base.state, base.state, base.config
	for _, leaf := range leaves {
		var to any
		switch s.to {
		case notKnown:
			to = &unknown{}
		case first, second:
			to = p.samples.value(leaf, s.to)
		}
		proposed, config = leaf.set(proposed, to), leaf.set(config, to)
		if s.from != notSet {
			from := p.samples.value(leaf, s.from)
			if from == nil { // an enumeration of one
				from = p.samples.value(leaf, first)
			}
			prior = leaf.set(prior, from)
		}
	}
	e, err := p.plan(prior, proposed, config, base.noise)
	return judge(e, err, prior, leaves...), e, err
}

func judge(e effect, err error, prior object, changed ...*field) outcome {
	switch {
	case err != nil:
		return failed
	case len(e.replace) > 0:
		return replaced
	case slices.ContainsFunc(changed, func(f *field) bool { return same(f.get(prior), f.get(e.planned)) }):
		return ignored
	}
	return updated
}

func (p *prober) record(f *field, o outcome, e effect, err error) {
	seen := p.at(f)
	seen.Changed = append(seen.Changed, o)
	if err != nil {
		seen.Error = err.Error()
	}
	if o == updated {
		seen.Recomputes = slices.Compact(slices.Sorted(slices.Values(append(seen.Recomputes, e.recomputes...))))
	}
}
