package fix

import (
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

// A problem is a cycle, or the findings of one kind on the instances of one block.
type problem struct {
	result   *simulate.Result
	cycle    int // its index, or -1
	findings []*simulate.Finding
	problemKey
}

type problemKey struct {
	kind  simulate.Kind
	block plan.BlockAddress
}

// problemsOf lists the cycles of a result, and then its findings.
func problemsOf(r *simulate.Result) (problems []*problem) {
	for i := range r.Graph.Cycles() {
		problems = append(problems, &problem{result: r, cycle: i})
	}
	of := map[problemKey]*problem{}
	for _, f := range r.Findings {
		key := problemKey{f.Kind, f.Address.Block()}
		if of[key] == nil {
			of[key] = &problem{result: r, cycle: -1, problemKey: key}
			problems = append(problems, of[key])
		}
		of[key].findings = append(of[key].findings, f)
	}
	return problems
}

// same reports whether two findings' problems, of different trials, are one. A race that becomes certain is new.
func (p *problem) same(other *problem) bool {
	return p.cycle < 0 && p.problemKey == other.problemKey && (p.findings[0].Certainty == simulate.Possible || other.findings[0].Certainty == simulate.Certain)
}

func (p *problem) stopsApply() bool { return p.cycle >= 0 || p.kind == simulate.PreventDestroy }

// weigh counts a problem that stops the apply twice, since it may hide others.
func weigh(problems []*problem) (weight int) {
	for _, p := range problems {
		if weight++; p.stopsApply() {
			weight++
		}
	}
	return weight
}
