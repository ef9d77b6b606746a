package main

import (
	"errors"
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

const (
	maxBlocks  = 150 // nested blocks probed in one type, shallowest first
	maxCrashes = 3   // after which a type is given up
)

// An outcome is what a provider planned for one change.
type outcome string

const (
	replaced outcome = "replace"
	updated  outcome = "update"
	ignored  outcome = "ignored" // the provider planned no change
	failed   outcome = "error"
)

// An observation is the raw result for one field.
type observation struct {
	// Changed has the outcomes of changing a leaf and of changing it back, then those of setting an
	// optional field and of leaving it out again.
	Changed []outcome `json:",omitempty"`
	Unknown outcome   `json:",omitempty"`
	// Recomputes lists the top-level attributes that an update made unknown.
	Recomputes []string `json:",omitempty"`
	// Default is what a create planned while the field was not set.
	Default any `json:",omitempty"`
	// Computed is set for a block that a create planned as unknown, which no schema tells.
	Computed bool   `json:",omitempty"`
	Error    string `json:",omitempty"`
}

// observations are those of one resource type, by path.
type observations map[string]*observation

// A caller sends a request to a configured provider. An error means that it crashed or hung.
type caller func(method, request) (response, error)

// A prober finds out how a provider plans changes to one resource type.
type prober struct {
	call     caller
	typeName string
	root     *field
	samples  samples
	seen     observations
	crashes  int
}

// A baseline is an object that has its required arguments and one nested block.
type baseline struct {
	config, state object
	// noise is what the provider plans for it when nothing changes, as made-up values can cause.
	noise effect
}

// An effect is what a plan does beyond the change that was asked for.
type effect struct {
	planned             object
	replace, recomputes []string
}

// probe observes a resource type. described is its type in the catalog, where large blocks are cut.
func probe(call caller, typeName string, schema *tfjson.SchemaBlock, described cty.Type) observations {
	root := rootField(schema)
	p := &prober{call: call, typeName: typeName, root: root, samples: samples{}, seen: observations{}}
	for path, values := range examples[typeName] {
		p.samples[path] = values
		if f := root.find(path); f != nil {
			f.required = true
		}
	}
	blocks := []*field{root}
	for i := 0; i < len(blocks); i++ {
		for _, f := range blocks[i].fields {
			cut := i == 0 && described.AttributeType(f.name) == cty.DynamicPseudoType
			if !f.isLeaf() && f.settable && !cut && len(blocks) <= maxBlocks {
				blocks = append(blocks, f)
			}
		}
	}
	p.correctSamples(blocks)
	baselines := map[*field]*baseline{}
	for _, block := range blocks {
		outer := baselines[block.parent]
		if block != root && outer == nil {
			continue
		}
		base, err := p.newBaseline(block, outer)
		if err != nil {
			p.at(block).Error = err.Error()
			continue
		}
		baselines[block] = base
		if block != root && !block.required {
			p.addAndRemove(block, outer, base)
		}
		p.probeLeaves(block, base)
	}
	return p.seen
}

func (p *prober) at(f *field) *observation {
	if p.seen[f.path] == nil {
		p.seen[f.path] = &observation{}
	}
	return p.seen[f.path]
}

func (p *prober) send(m method, r request) (response, error) {
	if p.crashes >= maxCrashes {
		return response{}, errors.New("given up after crashes")
	}
	r.TypeName = p.typeName
	answer, err := p.call(m, r)
	if err != nil {
		p.crashes++
		return answer, err
	}
	return answer, answer.err()
}

// correctSamples has the provider validate an object in which everything is set: its complaints name valid values.
func (p *prober) correctSamples(blocks []*field) {
	for range 3 {
		config := p.root.empty()
		for _, block := range blocks {
			for _, leaf := range settableLeaves(block) {
				config = leaf.set(config, p.samples.value(leaf, first))
			}
		}
		answer, _ := p.send(validate, request{Config: encodeValue(config)})
		if !p.samples.correct(p.root, answer.Diagnostics) {
			return
		}
	}
}

func settableLeaves(block *field) []*field {
	return slices.DeleteFunc(slices.Clone(block.fields), func(f *field) bool { return !f.isLeaf() || !f.settable })
}

// plan asks for one plan, and leaves out of the effect what is in noise.
func (p *prober) plan(prior, proposed, config object, noise effect) (effect, error) {
	answer, err := p.send(planStep, request{PriorState: encodeValue(prior), ProposedNewState: encodeValue(proposed), Config: encodeValue(config)})
	if err != nil {
		p.samples.correct(p.root, answer.Diagnostics)
		return effect{}, err
	}
	var e effect
	if e.planned, err = answer.PlannedState.decode(); err != nil {
		return effect{}, err
	}
	for _, path := range answer.RequiresReplace {
		// Terraform drops a path whose value does not change.
		f := p.root.find(path.dotted())
		if f != nil && !same(f.get(prior), f.get(e.planned)) && !slices.Contains(noise.replace, f.path) {
			e.replace = append(e.replace, f.path)
		}
	}
	for _, f := range p.root.fields {
		if isUnknown(e.planned[f.name]) && !isUnknown(config[f.name]) && prior[f.name] != nil && !slices.Contains(noise.recomputes, f.name) {
			e.recomputes = append(e.recomputes, f.name)
		}
	}
	return e, nil
}

// retrying calls try again for as long as its failures teach better samples.
func (p *prober) retrying(try func() error) error {
	for {
		known := len(p.samples)
		if err := try(); err == nil || len(p.samples) == known {
			return err
		}
	}
}

// newBaseline plans the creation of an object that has block, and makes up the state that it would leave.
func (p *prober) newBaseline(block *field, outer *baseline) (*baseline, error) {
	var base baseline
	var created effect
	create := func() (err error) {
		if outer != nil {
			base.config = outer.config
		}
		base.config = block.set(base.config, p.samples.value(block, first))
		created, err = p.plan(nil, base.config, base.config, effect{})
		return err
	}
	err := p.retrying(create)
	for err != nil && block.requireNamed(err.Error()) {
		err = p.retrying(create)
	}
	if err != nil {
		return nil, err
	}
	p.noteDefaults(block, base.config, created.planned)
	for _, madeUp := range []bool{true, false} {
		err = p.retrying(func() (err error) {
			base.state = p.applied(p.root, created.planned, madeUp)
			base.noise, err = p.plan(base.state, base.state, base.config, effect{})
			return err
		})
		if err == nil {
			return &base, nil
		}
	}
	return nil, err
}

func (p *prober) noteDefaults(block *field, config, planned object) {
	if block.unwrap(block.get(planned)) == nil {
		return
	}
	for _, f := range block.fields {
		if !f.settable || !same(f.get(config), f.unset()) {
			continue
		}
		switch v := f.get(planned); {
		case isUnknown(v) && f.isBlock:
			p.at(f).Computed = true
		case v != nil && !isUnknown(v) && f.isLeaf():
			p.at(f).Default = v
		}
	}
}

// applied replaces the unknown values in an element of block with made-up ones, or else with nulls.
func (p *prober) applied(block *field, planned object, madeUp bool) object {
	state := maps.Clone(planned)
	for _, f := range block.fields {
		switch v := state[f.name]; {
		case !f.isLeaf() && f.unwrap(v) != nil:
			state[f.name] = f.wrap(p.applied(f, f.unwrap(v), madeUp))
		case !isUnknown(v):
		case !f.isLeaf(), !madeUp && f.path != "id":
			state[f.name] = f.unset()
		case f.valueType.IsListType(), f.valueType.IsSetType():
			state[f.name] = []any{}
		case f.valueType.IsMapType():
			state[f.name] = object{}
		default:
			state[f.name] = p.samples.value(f, first)
		}
	}
	return state
}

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
		steps := []step{{first, second}, {second, first}}
		if leaf.get(base.config) == nil {
			steps = append(steps, step{notSet, second})
			if !leaf.computed { // otherwise leaving it out keeps its value
				steps = append(steps, step{second, notSet})
			}
		}
		for _, s := range steps {
			var o outcome
			var e effect
			err := p.retrying(func() (err error) {
				o, e, err = p.change(base, []*field{leaf}, s)
				return err
			})
			p.record(leaf, o, e, err)
		}
		// From the second sample: the older SDK takes an unknown bool for false.
		p.at(leaf).Unknown, _, _ = p.change(base, []*field{leaf}, step{second, notKnown})
	}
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
