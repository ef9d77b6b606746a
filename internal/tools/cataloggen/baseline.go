package main

import "maps"

// A baseline is an object that has its required arguments and one nested block.
type baseline struct {
	config, state object
	// noise is what the provider plans for it when nothing changes, as made-up values can cause.
	noise effect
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
