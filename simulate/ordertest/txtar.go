package ordertest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsimple"
	"golang.org/x/tools/txtar"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
	"github.com/applyorder/applyorder/plan/statefile"
)

// Files reads a case from each txtar file that a pattern of [filepath.Glob] matches, with [Parse]. It
// ends the test if there is none, or if one cannot be read.
func Files(t testing.TB, pattern string) []Case {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	cases := make([]Case, len(paths))
	for i, path := range paths {
		archive, err := os.ReadFile(path)
		if err == nil {
			cases[i], err = Parse(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), archive)
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
	}
	return cases
}

// Parse reads a case from a txtar archive. The text before the first file is a comment. Each file is optional:
//
//	case.hcl           engine = "opentofu"
//	behavior.hcl       the behaviors
//	terraform.tfstate  the state to start from
//	1/step.hcl         the flags and expectations of step 1, by the tags of [Step], and a what_if block
//	1/main.tf          its configuration: all other files of the folder
//	2/...              step 2, and so on
func Parse(name string, archive []byte) (Case, error) {
	c := Case{Name: name}
	seen := map[string]bool{}
	// txtar takes a marker with a byte-order mark before it, or a space after it, for text, and the file would be lost.
	archive = regexp.MustCompile(`(?m)^\x{feff}?(-- .* --)[ \t\r]*$`).ReplaceAll(archive, []byte("$1"))
	for _, file := range txtar.Parse(archive).Files {
		if seen[file.Name] {
			return Case{}, fmt.Errorf("the archive has %s twice", file.Name)
		}
		seen[file.Name] = true
		if err := c.read(file); err != nil {
			return Case{}, err
		}
	}
	if c.Steps == nil {
		return Case{}, errors.New("the archive has no step: no line such as -- 1/main.tf --, ended by LF or CRLF")
	}
	return c, nil
}

func (c *Case) read(file txtar.File) (err error) {
	switch file.Name {
	case "case.hcl":
		return c.readSettings(file)
	case "behavior.hcl":
		c.Behaviors, err = config.ParseBehaviors(file.Data, file.Name)
		return err
	case "terraform.tfstate":
		c.State, err = statefile.Parse(file.Data)
		return err
	}
	folder, path, inFolder := strings.Cut(file.Name, "/")
	number, err := strconv.Atoi(folder)
	switch {
	case err != nil || !inFolder || number < 1:
		return fmt.Errorf("%s is none of case.hcl, behavior.hcl and terraform.tfstate, nor in a step's folder, such as 1/", file.Name)
	case number > len(c.Steps)+1:
		return fmt.Errorf("%s comes before any file of step %d", file.Name, len(c.Steps)+1)
	case number > len(c.Steps):
		c.Steps = append(c.Steps, Step{})
	}
	step := &c.Steps[number-1]
	if path == "step.hcl" {
		return step.read(file)
	}
	if step.Files == nil {
		step.Files = fstest.MapFS{}
	}
	step.Files.(fstest.MapFS)[path] = &fstest.MapFile{Data: file.Data}
	return nil
}

func (c *Case) readSettings(file txtar.File) error {
	var settings struct {
		Engine string `hcl:"engine"`
	}
	if err := decode(file, &settings); err != nil {
		return err
	}
	if err := c.Engine.UnmarshalText([]byte(settings.Engine)); err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	return nil
}

func (s *Step) read(file txtar.File) error {
	var whole struct {
		WhatIf *struct {
			KeepProtected          bool     `hcl:"keep_protected,optional"`
			VariablePreventDestroy bool     `hcl:"variable_prevent_destroy,optional"`
			UpdateDependentsFirst  []string `hcl:"update_dependents_first,optional"`
		} `hcl:"what_if,block"`
		Rest hcl.Body `hcl:",remain"`
	}
	if err := decode(file, &whole); err != nil {
		return err
	}
	if w := whole.WhatIf; w != nil {
		s.WhatIf = plan.WhatIf{KeepProtected: w.KeepProtected, VariablePreventDestroy: w.VariablePreventDestroy, UpdateDependentsFirst: w.UpdateDependentsFirst}
	}
	if diags := gohcl.DecodeBody(whole.Rest, nil, s); diags.HasErrors() {
		return diags
	}
	return nil
}

func decode(file txtar.File, into any) error {
	return hclsimple.Decode(file.Name, file.Data, nil, into)
}
