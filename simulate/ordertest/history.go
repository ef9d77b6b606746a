package ordertest

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
	"github.com/applyorder/applyorder/simulate"
)

// functions are made once, since that takes longer than a small case does.
var functions = sync.OnceValue(config.Functions)

// A history is what one step of a case hands to the next.
type history struct {
	*Case
	state    *plan.State
	config   plan.Source
	files    fs.FS // of config, if it has any
	previous *plan.Plan
}

func (h *history) simulate(ctx context.Context, s *Step) (*simulate.Result, error) {
	options, err := s.options(h.Engine)
	if err != nil {
		return nil, err
	}
	if err := h.taint(s.Taint); err != nil {
		return nil, err
	}
	if err := h.configure(s); err != nil {
		return nil, err
	}
	variables, err := h.variables(s.Vars)
	if err != nil {
		return nil, err
	}
	return simulate.Change(ctx, plan.Input{
		Options: options, Config: h.config, State: h.state, Variables: variables, Given: s.Given,
		Behaviors: h.Behaviors, Catalog: h.Catalog, Functions: functions(),
	}, simulate.Options{Fail: s.Fail, Previous: h.previous})
}

func (h *history) advance(ctx context.Context, applied *simulate.Result) (err error) {
	if applied.Starts() {
		h.previous = applied.Plan
	}
	h.state, err = applied.Next(ctx)
	return err
}

func (h *history) taint(names []string) error {
	addresses, err := parseAddresses(names)
	for i := 0; err == nil && i < len(addresses); i++ {
		var tainted *plan.State
		if tainted, err = h.state.Taint(addresses[i]); err == nil {
			h.state = tainted
		}
	}
	return err
}

func (h *history) configure(s *Step) error {
	source, files := s.Config, s.Files
	switch {
	case s.HCL != "" && files != nil, source != nil && (s.HCL != "" || files != nil):
		return errors.New("a step has only one of Config, HCL and Files")
	case s.HCL != "":
		files = fstest.MapFS{"main.tf": {Data: []byte(s.HCL)}}
	case source == nil && files == nil && h.config == nil:
		return errors.New("the first step needs Config, HCL or Files")
	case source == nil && files == nil:
		return nil
	}
	if files != nil {
		loaded, err := config.Load(files, ".", config.Options{Engine: h.Engine})
		if err != nil {
			return err
		}
		source = loaded
	}
	h.config, h.files = source, files
	return nil
}

func (h *history) variables(vars map[string]string) (map[string]cty.Value, error) {
	if len(vars) == 0 && h.files == nil {
		return nil, nil
	}
	c, err := h.config.Configuration()
	if err != nil {
		return nil, err
	}
	var inputs []config.Input
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		inputs = append(inputs, config.Var(name+"="+vars[name]))
	}
	return config.Variables(c, h.files, ".", nil, inputs...)
}

func (s *Step) options(engine plan.Engine) (plan.Options, error) {
	o := plan.Options{Engine: engine, SkipRefresh: s.SkipRefresh, WhatIf: s.WhatIf}
	switch {
	case s.Destroy && s.RefreshOnly:
		return o, errors.New("a step has only one of Destroy and RefreshOnly")
	case s.Destroy:
		o.Mode = plan.Destroy
	case s.RefreshOnly:
		o.Mode = plan.RefreshOnly
	}
	var errs [3]error
	o.Replace, errs[0] = parseAddresses(s.Replace)
	o.Targets, errs[1] = parseAddresses(s.Targets)
	o.Excludes, errs[2] = parseAddresses(s.Excludes)
	return o, errors.Join(errs[:]...)
}

func parseAddresses(names []string) (addresses []plan.Address, err error) {
	for _, name := range names {
		address, err := plan.ParseAddress(name)
		if err != nil {
			return nil, err
		}
		addresses = append(addresses, address)
	}
	return addresses, nil
}
