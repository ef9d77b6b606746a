package main

import (
	"errors"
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
