package scale_test

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"testing"
	"time"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/fix"
	"github.com/applyorder/applyorder/simulate/report"
)

func TestYY(t *testing.T) {
	behaviors := plan.Behaviors{"thing": {ReplaceOn: []string{"size"}}, "user": {Holds: []string{"thing"}}}
	for _, c := range constructs {
		if c.name != os.Getenv("S") {
			continue
		}
		f, _ := os.Create("/tmp/cpu1.prof")
		pprof.StartCPUProfile(f)
		defer pprof.StopCPUProfile()
		last := map[string]time.Duration{}
		for _, n := range []int{1000, 10000} {
			input := plan.Input{Behaviors: behaviors, Config: must(config.Load(expand(cmp.Or(c.old, c.source), n, 1), ".", config.Options{}))}
			input.State = must(must(plan.New(t.Context(), input)).Next(t.Context(), nil))
			if c.flags != nil {
				var all []plan.Address
				for _, o := range input.State.Objects() {
					all = append(all, o.Address)
				}
				c.flags(&input.Options, all)
			}
			input.Config = must(config.Load(expand(c.source, n, 2), ".", config.Options{}))
			r := must(simulate.Change(t.Context(), input, simulate.Options{}))
			m := func(name string, f func()) {
				s := time.Now()
				f()
				d := time.Since(s)
				if n == 1000 {
					last[name] = d
				} else if d > 60*time.Millisecond && d > 20*last[name] || d > time.Second {
					fmt.Printf("%s %s %v -> %v\n", c.name, name, last[name].Round(time.Millisecond), d.Round(time.Millisecond))
				}
			}
			for _, f := range []report.Format{"text", "markdown", "dot", "mermaid"} {
				m(string(f), func() { must(0, report.Write(t.Context(), io.Discard, r, report.Options{Format: f, NoFixes: true})) })
			}
			m("timeline", func() {
				must(0, report.Write(t.Context(), io.Discard, r, report.Options{NoFixes: true, Timeline: &simulate.TimelineOptions{}}))
			})
			m("next", func() { must(r.Next(t.Context())) })
			m("fix", func() { must(fix.Search(t.Context(), r)) })
			if ops := r.Graph.Operations(); len(ops) > 1 {
				m("explain", func() {
					report.Explain(t.Context(), io.Discard, r, ops[0].Address.String(), report.Options{NoFixes: true})
				})
				m("focus", func() {
					report.Write(t.Context(), io.Discard, r, report.Options{NoFixes: true, Focus: string(ops[0].Address.Block())})
				})
			}
		}
	}
}
