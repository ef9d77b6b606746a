package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/applyorder/applyorder/internal/suggest"
	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/applylog"
	"github.com/applyorder/applyorder/simulate/report"
	"github.com/applyorder/applyorder/simulate/verify"
)

func (p process) command(ctx context.Context, f *flags, name string, args []string) (blocked bool, err error) {
	readers := 0
	paths := slices.Concat(args, f.durations, f.behaviors, []string{f.state})
	for _, v := range f.variables {
		paths = append(paths, v.value)
	}
	for _, path := range paths {
		if path == "-" {
			readers++
		}
	}
	if readers > 1 {
		return false, errors.New("only one input can come from standard input")
	}
	switch name {
	case "order":
		return p.order(ctx, f, args)
	case "why":
		return false, p.why(ctx, f, args)
	case "verify":
		return p.verify(ctx, f, args)
	}
	hint := suggest.Sentence(name, []string{"order", "why", "verify"})
	if _, err := os.Stat(name); err == nil {
		hint = " Did you mean applyorder order " + name + "?"
	}
	return false, fmt.Errorf("there is no command %q; -h lists them.%s", name, hint)
}

func (p process) order(ctx context.Context, f *flags, args []string) (blocked bool, err error) {
	if len(args) != 1 {
		return false, errors.New("order takes one saved plan or configuration folder, as in: applyorder order tf.plan")
	}
	if f.timeline || f.parallelism > 0 || f.durations != nil {
		f.report.Timeline = &simulate.TimelineOptions{Parallelism: f.parallelism}
	}
	for _, path := range f.durations {
		log, err := p.readLog(path)
		if err != nil {
			return false, err
		}
		for _, o := range log.Operations {
			if o.Ended() && !o.Errored {
				f.report.Timeline.Measured = append(f.report.Timeline.Measured, simulate.Measurement{Action: o.Action, Address: o.Address, Duration: o.Duration()})
			}
		}
	}
	result, err := p.simulate(ctx, f, args[0])
	if err != nil {
		return false, err
	}
	return result.Blocked(), report.Write(ctx, p.stdout, result, f.report)
}

func (p process) why(ctx context.Context, f *flags, args []string) error {
	if len(args) != 2 && len(args) != 3 {
		return errors.New("why takes one or two addresses and then the input, as in: applyorder why 'delete a.b' c.d tf.plan")
	}
	if err := f.refuse("why", "-focus", "-timeline", "-parallelism", "-durations"); err != nil {
		return err
	}
	result, err := p.simulate(ctx, f, args[len(args)-1])
	if err != nil {
		return err
	}
	if len(args) == 2 {
		return report.Explain(ctx, p.stdout, result, args[0], f.report)
	}
	return report.Why(p.stdout, result, args[0], args[1], f.report)
}

func (p process) verify(ctx context.Context, f *flags, args []string) (contradicted bool, err error) {
	if len(args) != 2 {
		return false, errors.New("verify takes a plan and the log of its apply, as in: applyorder verify tf.plan apply.log")
	}
	if err := f.refuse("verify", "-focus", "-timeline", "-parallelism", "-durations", "-fail", "-what-if"); err != nil {
		return false, err
	}
	result, err := p.simulate(ctx, f, args[0])
	if err != nil {
		return false, err
	}
	log, err := p.readLog(args[1])
	if err != nil {
		return false, err
	}
	comparison, err := verify.Compare(result, log)
	if err != nil {
		return false, err
	}
	return comparison.Contradicted(), report.Verify(p.stdout, comparison, version(), f.report)
}

func (p process) readLog(path string) (*applylog.Log, error) {
	if path == "-" {
		return applylog.Read(p.stdin)
	}
	return applylog.Open(path)
}
