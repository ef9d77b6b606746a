package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/catalog"
	"github.com/applyorder/applyorder/plan/config"
	"github.com/applyorder/applyorder/plan/planfile"
	"github.com/applyorder/applyorder/simulate"
)

// simulate reads a saved plan or a configuration folder, and simulates its apply.
func (p process) simulate(ctx context.Context, f *flags, input string) (*simulate.Result, error) {
	options := simulate.Options{Fail: f.fail}
	var err error
	if options.Behaviors, err = p.readBehaviors(f); err != nil {
		return nil, err
	}
	if options.Catalog, err = p.readCatalog(f); err != nil {
		return nil, err
	}
	if input != "-" {
		info, err := os.Stat(input)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", input, errors.Unwrap(err))
		}
		if info.IsDir() {
			return p.simulateFolder(ctx, f, input, options)
		}
		if strings.HasSuffix(input, ".tf") {
			return nil, fmt.Errorf("%s is one file of a configuration; pass its folder, %s", input, filepath.Dir(input))
		}
	}
	whatIf := f.options.WhatIf
	if len(f.planningGiven) > 0 || whatIf.KeepProtected || whatIf.VariablePreventDestroy {
		return nil, fmt.Errorf("%s needs a configuration folder: a saved plan is already planned", append(f.planningGiven, "this what-if")[0])
	}
	saved, err := p.readPlan(input)
	if err == nil && whatIf.UpdateDependentsFirst != nil {
		saved, err = saved.Revise(ctx, func(r *plan.Revision) { r.WhatIf = whatIf })
	}
	if err != nil {
		return nil, err
	}
	return simulate.Run(ctx, saved, options)
}

func (p process) readPlan(path string) (*plan.Plan, error) {
	if path != "-" {
		return planfile.Open(path)
	}
	data, err := p.readInput(path, planfile.MaxUnpackedSize)
	if err != nil {
		return nil, err
	}
	return planfile.Read(bytes.NewReader(data), int64(len(data)))
}

// readInput reads a file, or standard input for "-".
func (p process) readInput(path string, limit int64) ([]byte, error) {
	from := p.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		from = file
	}
	data, err := io.ReadAll(io.LimitReader(from, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, limit>>20)
	}
	return data, err
}

const maxSchemaSize = 256 << 20

// readCatalog returns the built-in catalog, with the types that only a -schema file has.
func (p process) readCatalog(f *flags) (plan.Catalog, error) {
	var catalogs firstOf
	if !f.noCatalog {
		catalogs = append(catalogs, catalog.Builtin())
	}
	for _, path := range f.schemas {
		src, err := p.readInput(path, maxSchemaSize)
		if err != nil {
			return nil, err
		}
		behaviors, err := catalog.FromSchemaJSON(bytes.NewReader(src))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		catalogs = append(catalogs, behaviors)
	}
	return catalogs, nil
}

// firstOf asks catalogs in turn.
type firstOf []plan.Catalog

func (catalogs firstOf) Behavior(resourceType string) (plan.Behavior, bool) {
	for _, c := range catalogs {
		if b, ok := c.Behavior(resourceType); ok {
			return b, true
		}
	}
	return plan.Behavior{}, false
}

func (p process) readBehaviors(f *flags) (plan.Behaviors, error) {
	all := plan.Behaviors{}
	for _, path := range f.behaviors {
		src, err := p.readInput(path, config.MaxFileSize)
		if err != nil {
			return nil, err
		}
		behaviors, err := config.ParseBehaviors(src, path)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, behaviors)
	}
	return all, nil
}
