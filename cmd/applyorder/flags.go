package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/applyorder/applyorder/internal/suggest"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/report"
)

// flags holds the command line. The flags of planning have a set of their own, since a saved plan takes none of them.
type flags struct {
	general, planning *flag.FlagSet

	version   bool
	report    report.Options
	behaviors []string
	schemas   []string
	noCatalog bool
	fail      []string

	timeline    bool
	parallelism int
	durations   []string

	options              plan.Options
	destroy, refreshOnly bool
	refresh              bool
	state, from          string
	variables            []variableFlag
	given                []string
	planningGiven        []string
	generalGiven         []string
}

// A variableFlag is a -var or a -var-file. Their order among each other counts.
type variableFlag struct {
	isFile  bool
	value   string
	content []byte // of the file
}

func newFlags() *flags {
	f := &flags{general: flag.NewFlagSet("", flag.ContinueOnError), planning: flag.NewFlagSet("", flag.ContinueOnError)}
	g, p := f.general, f.planning
	g.BoolVar(&f.version, "version", false, "print the version")
	g.Func("format", "`FORMAT` of the output: text (default), json, markdown, dot or mermaid", func(value string) error {
		return f.report.Format.UnmarshalText([]byte(value))
	})
	g.BoolVar(&f.timeline, "timeline", false, "add a timeline, with the critical path and the gap or overlap of each replacement")
	g.Func("parallelism", "run `N` operations at once in the timeline (default 10; implies -timeline)", func(value string) (err error) {
		if f.parallelism, err = strconv.Atoi(value); err != nil || f.parallelism < 1 {
			return errors.New("it takes a number from 1 up")
		}
		return nil
	})
	g.Func("durations", "take the timeline's durations from the `LOG` of an earlier \"terraform apply -json\"\n(repeatable; implies -timeline)", appendTo(&f.durations))
	g.StringVar(&f.report.Focus, "focus", "", "show only what `ADDRESS` waits for, and what waits for it")
	g.BoolVar(&f.report.NoFixes, "no-fixes", false, "do not search for fixes")
	g.Func("behavior", "behavior `FILE`, which overrides the catalog (repeatable)", appendTo(&f.behaviors))
	g.Func("schema", "`FILE` with the output of \"terraform providers schema -json\" (repeatable)", appendTo(&f.schemas))
	g.BoolVar(&f.noCatalog, "no-catalog", false, "do not use the built-in catalog of real providers")
	g.Func("fail", "make an `OPERATION` fail, such as 'create aws_instance.web' (repeatable)", appendTo(&f.fail))
	g.Func("what-if", "try a `RULE` that Terraform does not have: keep-protected,\nvariable-prevent-destroy or update-dependents-first=TYPE (repeatable)", f.whatIf)

	p.StringVar(&f.state, "state", "", "state `FILE` (default: the folder's terraform.tfstate, if it has one)")
	p.StringVar(&f.from, "from", "", "the old configuration's `FOLDER`; without -state, it is applied to an empty state first")
	p.TextVar(&f.options.Engine, "engine", plan.Terraform, "`ENGINE`: terraform, opentofu or terraform-1.5")
	p.BoolVar(&f.destroy, "destroy", false, "plan to destroy everything")
	p.BoolVar(&f.refreshOnly, "refresh-only", false, "plan only to update the state")
	p.BoolVar(&f.refresh, "refresh", true, "refresh objects while planning")
	p.Func("replace", "replace the instance at `ADDRESS` (repeatable)", appendAddress(&f.options.Replace))
	p.Func("target", "plan only `ADDRESS` and what it depends on (repeatable)", appendAddress(&f.options.Targets))
	p.Func("exclude", "OpenTofu: plan all but `ADDRESS` and what depends on it (repeatable)", appendAddress(&f.options.Excludes))
	for name, help := range map[string]string{"var": "set a variable: `NAME=VALUE` (repeatable)", "var-file": "read variables from a `FILE` (repeatable)"} {
		p.Func(name, help, func(value string) error {
			f.variables = append(f.variables, variableFlag{isFile: name == "var-file", value: value})
			return nil
		})
	}
	p.Func("given", "supply what cannot be known offline: `BLOCK.ATTRIBUTE=VALUE` (repeatable)", appendTo(&f.given))
	return f
}

func appendTo(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, value)
		return nil
	}
}

func appendAddress(list *[]plan.Address) func(string) error {
	return func(value string) error {
		address, err := plan.ParseAddress(value)
		*list = append(*list, address)
		return err
	}
}

func (f *flags) whatIf(value string) error {
	w := &f.options.WhatIf
	switch name, types, _ := strings.Cut(value, "="); {
	case value == "keep-protected":
		w.KeepProtected = true
	case value == "variable-prevent-destroy":
		w.VariablePreventDestroy = true
	case name == "update-dependents-first" && types != "":
		w.UpdateDependentsFirst = append(w.UpdateDependentsFirst, strings.Split(types, ",")...)
	default:
		return errors.New("the what-ifs are keep-protected, variable-prevent-destroy and update-dependents-first=TYPE")
	}
	return nil
}

// parse returns the words that are no flags. Flags may stand anywhere among them.
func (f *flags) parse(args []string) (words []string, err error) {
	all := flag.NewFlagSet("", flag.ContinueOnError)
	all.SetOutput(io.Discard)
	for _, set := range []*flag.FlagSet{f.general, f.planning} {
		set.VisitAll(func(one *flag.Flag) { all.Var(one.Value, one.Name, "") })
	}
	var literal []string
	if end := slices.Index(args, "--"); end >= 0 {
		args, literal = args[:end], args[end+1:]
	}
	for ; len(args) > 0; args = args[min(len(args), 1):] {
		if err := all.Parse(args); err != nil {
			return nil, withSuggestion(err, all)
		}
		if args = all.Args(); len(args) > 0 {
			words = append(words, args[0])
		}
	}
	all.Visit(func(one *flag.Flag) {
		if f.planning.Lookup(one.Name) != nil {
			f.planningGiven = append(f.planningGiven, "-"+one.Name)
		} else {
			f.generalGiven = append(f.generalGiven, "-"+one.Name)
		}
	})
	switch f.options.SkipRefresh = !f.refresh; {
	case f.destroy && f.refreshOnly:
		return nil, errors.New("-destroy and -refresh-only cannot be used together")
	case f.destroy:
		f.options.Mode = plan.Destroy
	case f.refreshOnly:
		f.options.Mode = plan.RefreshOnly
	}
	return append(words, literal...), nil
}

func withSuggestion(err error, set *flag.FlagSet) error {
	typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !unknown {
		return err
	}
	var names []string
	set.VisitAll(func(one *flag.Flag) { names = append(names, "-"+one.Name) })
	return fmt.Errorf("there is no flag %s; -h lists them.%s", typed, suggest.Sentence(typed, names))
}

// refuse returns an error if one of these flags, which would do nothing for the command, was given.
func (f *flags) refuse(command string, names ...string) error {
	for _, name := range names {
		if slices.Contains(f.generalGiven, name) {
			return fmt.Errorf("%s does not take %s", command, name)
		}
	}
	return nil
}

func (f *flags) printDefaults(w io.Writer) {
	for i, set := range []*flag.FlagSet{f.general, f.planning} {
		fmt.Fprintln(w, []string{"\nFlags:", "\nFlags for a configuration folder:"}[i])
		set.SetOutput(w)
		set.PrintDefaults()
	}
}
