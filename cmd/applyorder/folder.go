package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/hclscan"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
	"github.com/applyorder/applyorder/plan/statefile"
	"github.com/applyorder/applyorder/simulate"
)

// simulateFolder plans a configuration against a state, or against what the old configuration would have left.
func (p process) simulateFolder(ctx context.Context, f *flags, dir string, options simulate.Options) (*simulate.Result, error) {
	input := plan.Input{Options: f.options, Behaviors: options.Behaviors, Catalog: options.Catalog}
	statePath := f.state
	if statePath == "" && f.from == "" {
		statePath = p.localState(dir)
	}
	if err := p.readVariableFiles(f); err != nil {
		return nil, err
	}
	stateRead := make(chan error, 1)
	var state *plan.State
	go func() {
		var err error
		state, err = p.readState(statePath)
		stateRead <- err
	}()
	wanted, err := config.LoadDir(dir, config.Options{Engine: f.options.Engine})
	if err != nil {
		return nil, err
	}
	if err := <-stateRead; err != nil {
		return nil, fmt.Errorf("%s: %w", statePath, err)
	}
	if f.state != "" && len(state.Objects()) == 0 {
		// A failed "state pull" leaves an empty file too.
		fmt.Fprintln(p.stderr, "applyorder: the state has no objects")
	}
	input.Config, input.State = wanted, state
	if input.Given, err = parseGiven(f.given); err != nil {
		return nil, err
	}
	// The old configuration gets the same: it is a copy of what stood in this folder.
	if dir, err := filepath.Abs(dir); err == nil {
		input.WorkingDir = filepath.ToSlash(dir)
	}
	var old *plan.Config
	if f.from != "" {
		if old, err = config.LoadDir(f.from, config.Options{Engine: f.options.Engine, CopyOf: dir}); err != nil {
			return nil, fmt.Errorf("in the old configuration, %s: %w", f.from, err)
		}
	}
	if err := input.CheckGiven(wanted, old); err != nil {
		return nil, err
	}
	if old != nil {
		options.Previous, err = p.planOld(ctx, f, input, old, wanted)
		if err == nil && statePath == "" {
			input.State, err = options.Previous.Next(ctx, nil)
		}
		if err != nil {
			return nil, fmt.Errorf("in the old configuration, %s: %w", f.from, err)
		}
	}
	if input.Variables, err = p.variables(f, dir, wanted, old); err != nil {
		return nil, err
	}
	return simulate.Change(ctx, input, options)
}

// localState returns the path of the folder's own state, or "", and says which state is then used.
func (p process) localState(dir string) string {
	_, noBackend := os.Stat(filepath.Join(dir, ".terraform", "terraform.tfstate"))
	workspace, _ := os.ReadFile(filepath.Join(dir, ".terraform", "environment"))
	if name := strings.TrimSpace(string(workspace)); noBackend == nil || name != "" && name != "default" {
		fmt.Fprintln(p.stderr, "applyorder: using an empty state, since the folder's own is in a backend or a workspace; pass the output of `terraform state pull` with -state")
		return ""
	}
	local := filepath.Join(dir, "terraform.tfstate")
	if _, err := os.Stat(local); err != nil {
		return ""
	}
	fmt.Fprintln(p.stderr, "applyorder: using the folder's terraform.tfstate")
	return local
}

// readVariableFiles reads each once for both configurations, as a pipe has nothing for a second reader.
func (p process) readVariableFiles(f *flags) (err error) {
	for i := 0; i < len(f.variables) && err == nil; i++ {
		if v := &f.variables[i]; v.isFile {
			v.content, err = p.readInput(v.value, config.MaxFileSize)
		}
	}
	return err
}

func (p process) planOld(ctx context.Context, f *flags, input plan.Input, old, wanted *plan.Config) (previous *plan.Plan, err error) {
	input.Config = old
	input.Options = plan.Options{Engine: input.Engine, WhatIf: plan.WhatIf{VariablePreventDestroy: input.WhatIf.VariablePreventDestroy}}
	if input.Variables, err = p.variables(f, f.from, old, wanted); err != nil {
		return nil, err
	}
	if previous, err = plan.New(ctx, input); err == nil && previous.Cyclic {
		return nil, errors.New("it has a cycle, so it cannot have been applied")
	}
	return previous, err
}

func (p process) readState(path string) (*plan.State, error) {
	switch path {
	case "":
		return nil, nil
	case "-":
		return statefile.Read(p.stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	return statefile.Read(file)
}

// variables gathers the values for one configuration. A -var that only the other one declares is no error.
func (p process) variables(f *flags, dir string, c, other *plan.Config) (map[string]cty.Value, error) {
	declares := func(c *plan.Config, assignment string) bool {
		name, _, _ := strings.Cut(assignment, "=")
		return c != nil && slices.ContainsFunc(c.Root.Variables, func(v *plan.Variable) bool { return v.Name == name })
	}
	var inputs []config.Input
	for _, v := range f.variables {
		if v.isFile {
			inputs = append(inputs, config.VarFile(v.value, v.content))
		} else if declares(c, v.value) || !declares(other, v.value) {
			inputs = append(inputs, config.Var(v.value))
		}
	}
	return config.Variables(c, os.DirFS(dir), ".", p.environ, inputs...)
}

// parseGiven takes each value as a constant HCL expression where it is one, and else as a string.
func parseGiven(assignments []string) (map[string]cty.Value, error) {
	var given map[string]cty.Value
	for _, assignment := range assignments {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, errors.New(`-given takes BLOCK.ATTRIBUTE=VALUE, as in -given='data.aws_subnets.all.ids=["a", "b"]'`)
		}
		value := cty.StringVal(text)
		if text == "true" || text == "false" || text == "null" || strings.IndexAny(text, `[{"`) == 0 {
			expr, diags := hclscan.Parse([]byte(text), hclscan.Expression, "", hcl.InitialPos)
			if !diags.HasErrors() {
				value, diags = expr.Value(nil)
			}
			if diags.HasErrors() {
				return nil, fmt.Errorf("the value given for %s is not a constant in HCL: %s", name, diags[0].Summary)
			}
		}
		if given == nil {
			given = map[string]cty.Value{}
		}
		given[name] = value
	}
	return given, nil
}
