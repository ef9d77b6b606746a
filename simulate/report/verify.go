package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/verify"
)

type verification struct {
	FormatVersion int           `json:"format_version"`
	Contradicted  bool          `json:"contradicted"`
	Versions      versions      `json:"versions"`
	Predicted     int           `json:"predicted"`
	Matched       int           `json:"matched"`
	Waited        int           `json:"waited"`
	Observations  []observation `json:"observations"`
}

type versions struct {
	Program string `json:"applyorder"`
	Rules   string `json:"rules"`
	Plan    string `json:"plan,omitzero"`
	Log     string `json:"log"`
}

type observation struct {
	Kind        verify.Kind `json:"kind"`
	Contradicts bool        `json:"contradicts"`
	Operation   string      `json:"operation,omitzero"`
	Line        int         `json:"line,omitzero"`
	Awaited     string      `json:"awaited,omitzero"`
	Text        string      `json:"text,omitzero"`
	Reasons     []string    `json:"reasons,omitzero"`
}

// Verify writes how a real apply compares with its prediction, as text or JSON. The version is that of
// the program, so that the report has all that its maintainers need.
func Verify(w io.Writer, c *verify.Comparison, version string, options Options) error {
	p := c.Result.Plan
	v := verification{
		FormatVersion, c.Contradicted(), versions{version, p.Engine.String(), p.EngineVersion, c.Log.EngineVersion + " (" + c.Log.Engine.String() + ")"},
		len(c.Result.Graph.Operations()), c.Matched, c.Waited, nil,
	}
	contradictions := 0
	for _, o := range c.Observations {
		out := observation{Kind: o.Kind, Contradicts: o.Kind.Contradicts()}
		if o.Logged != nil {
			out.Operation, out.Line = fmt.Sprintf("%s %s", o.Logged.Action, o.Logged.Address), o.Logged.Start.Line
		}
		if o.Operation != nil {
			out.Operation = o.Operation.String()
		}
		if o.Awaited != nil {
			out.Awaited = o.Awaited.String()
		}
		if out.Contradicts {
			if contradictions++; contradictions <= maxProblems {
				out.explain(c.Result, o)
			}
		}
		v.Observations = append(v.Observations, out)
	}
	return writeTextOrJSON(w, options, v, func(t terminal) { t.verification(c, v, contradictions) })
}

func (out *observation) explain(result *simulate.Result, o verify.Observation) {
	switch o.Kind {
	case verify.Started:
		out.Text = "the apply started, although it was predicted not to."
		if cycles := result.Graph.Cycles(); cycles != nil {
			out.Reasons = hops(cycles[0].Chain)
		} else {
			out.Reasons = []string{result.Findings[0].Summary()}
		}
	case verify.TooEarly:
		outcome := fmt.Sprintf("ended only at line %d", o.AwaitedLogged.End.Line)
		if o.AwaitedLogged.Errored {
			outcome = fmt.Sprintf("failed at line %d", o.AwaitedLogged.End.Line)
		} else if !o.AwaitedLogged.Ended() {
			outcome = "never ended"
		}
		out.Text = fmt.Sprintf("%s started at line %d of the log, but was predicted to wait for %s, which %s.", out.Operation, out.Line, out.Awaited, outcome)
		out.Reasons = hops(result.Graph.Why(o.Operation, o.Awaited))
	case verify.Unexpected:
		out.Text = fmt.Sprintf("%s started at line %d of the log, but was not predicted to run.", out.Operation, out.Line)
	case verify.Missing:
		out.Text = out.Operation + " is not in the log, although the apply got past it."
	case verify.Succeeded:
		out.Text = out.Operation + " succeeded, but was predicted to fail."
		f := result.Findings[slices.IndexFunc(result.Findings, func(f *simulate.Finding) bool {
			return f.Operation == o.Operation && f.Certainty == simulate.Certain
		})]
		out.Reasons = append([]string{f.Summary()}, f.Reasons()...)
	}
}

func (t terminal) verification(c *verify.Comparison, v verification, contradictions int) {
	switch {
	case v.Contradicted:
		fmt.Fprintln(t, t.paint(alarm, "The log contradicts the prediction in "+count(contradictions, "place")+"."))
	case !c.Result.Starts():
		fmt.Fprintln(t, t.paint(bold, "The log agrees with the prediction: the apply did not start."))
	default:
		fmt.Fprintln(t, t.paint(bold, "The log agrees with the prediction."))
	}
	if c.Result.Starts() {
		t.list([]string{fmt.Sprintf("It has %d of %s. %d had others to wait for, and did.", v.Matched, count(v.Predicted, "predicted operation"), v.Waited)})
	}
	for _, o := range v.Observations {
		if o.Text != "" {
			t.problem(problem{label: "Contradiction", certain: true, summary: o.Text, reasons: o.Reasons})
		}
	}
	if contradictions > maxProblems {
		fmt.Fprintf(t, "\n%d more are listed by -format=json.\n", contradictions-maxProblems)
	}
	byKind := map[verify.Kind][]*graph.Operation{}
	for _, o := range c.Observations {
		byKind[o.Kind] = append(byKind[o.Kind], o.Operation)
	}
	var lines []string
	for _, group := range []struct {
		kind verify.Kind
		lead string
	}{
		{verify.Foreseen, "Failed, as foreseen"},
		{verify.Unforeseen, "Failed, which was not foreseen (see the engine's error for whether the order caused it)"},
		{verify.Spared, "Might have failed, and succeeded"},
		{verify.HeldUp, "Never started, waiting for something that did not succeed"},
		{verify.Unfinished, "Did not start or did not end, and the log does not tell why"},
		{verify.Varied, "Skipped a wait that the engine has only in some runs"},
		{verify.Ambiguous, "Checked only in part, as a log does not tell deletes at one address apart"},
		{verify.Unlogged, "Not checked, as a forget is never logged"},
	} {
		if operations := byKind[group.kind]; operations != nil {
			lines = append(lines, group.lead+": "+listed(operations)+".")
		}
	}
	if lines != nil {
		fmt.Fprintln(t)
		t.list(lines)
	}
	closing := "A log cannot prove an order: an operation may have started late by chance, or have waited for more than was predicted. The causes of errors are not compared."
	if v.Contradicted {
		closing = "If this is the log of this very plan, the prediction is wrong: please send this report to the maintainers of applyorder. It has addresses, attribute names and source lines, and no values."
	}
	fmt.Fprintln(t)
	t.paragraph(plain, "", "", closing)
	from := "planned from a configuration"
	if v.Versions.Plan != "" {
		from = "plan from " + v.Versions.Plan
	}
	t.paragraph(plain, "", "", fmt.Sprintf("Versions: applyorder %s, rules of %s, %s, log from %s.", v.Versions.Program, v.Versions.Rules, from, v.Versions.Log))
}
