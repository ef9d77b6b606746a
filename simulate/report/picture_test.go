package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/internal/scale"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

func pictureOf(t *testing.T, result *simulate.Result, focus string) *picture {
	r := &report{Result: result, options: Options{Focus: focus}}
	check(t, r.focus())
	return r.picture()
}

func sketch(p *picture) string {
	var out strings.Builder
	for i, b := range p.boxes {
		fmt.Fprintln(&out, i, strings.Join(slices.Concat([]string{b.head}, b.names, b.mark.lines()), " | "))
	}
	for _, a := range p.arrows {
		fmt.Fprintf(&out, "%d>%d %s%s\n", a.from, a.to, a.label, map[bool]string{true: " (inverted)"}[a.inverted])
	}
	return out.String()
}

func TestPicture(t *testing.T) {
	expect(t, `
0 + create · wave 1 | bucket.logs
1 + create (3 instances, new) · wave 1 | server.web[0..2]
2 ~ update · wave 2 | policy.front
3 - delete (3 instances, old) · wave 3 | server.web[0..2]
1>2 reference in uses
2>3 create_before_destroy (inverted)
`, sketch(pictureOf(t, rollout(t), "")))
	expect(t, `
0 - delete · wave 1 | notifier.pager | WILL FAIL: still used by | policy.alerts
1 ~ update · wave 2 | policy.alerts | never starts
0>1 dependency is deleted first
`, sketch(pictureOf(t, inUse(t), "")))
	expect(t, `
0 - delete | key.old
1 + create (new) | server.web
2 - delete (old) | server.web
0>1 dependency is deleted first
1>2 create_before_destroy (inverted)
2>0 dependent is deleted first
`, sketch(pictureOf(t, applyCycle(t), "")))
}

func TestBothLanguages(t *testing.T) {
	result := rollout(t)
	expectParts(t, written(t, result, Options{Format: DOT}), "digraph apply {", "<b>policy.front</b>", "n1 -> n2 [label=< reference in uses >]",
		`n2 -> n3 [label=< create_before_destroy >, color="#9a6ae8", penwidth=2, style=dashed]`)
	expectParts(t, written(t, result, Options{Format: Mermaid}), "flowchart TB", `<b>policy.front</b>"):::update`, `n1 -->|"reference in uses"| n2`,
		`n2 -.->|"create_before_destroy"| n3`, "linkStyle 1 stroke:#9a6ae8")
}

// checkArrows compares with the graph's own answer for each pair of operations.
func checkArrows(t *testing.T, result *simulate.Result) {
	if len(result.Graph.Cycles()) > 0 {
		return
	}
	p := pictureOf(t, result, "")
	waits := func(from, to int) bool {
		return slices.ContainsFunc(p.boxes[to].operations, func(later *graph.Operation) bool {
			return slices.ContainsFunc(p.boxes[from].operations, func(earlier *graph.Operation) bool { return result.Graph.WaitsFor(later, earlier) })
		})
	}
	leads := func(from, to, without int) bool {
		reached := map[int]bool{from: true}
		for i, a := range p.arrows {
			reached[a.to] = reached[a.to] || reached[a.from] && i != without
		}
		return reached[to]
	}
	for i, a := range p.arrows {
		if !waits(a.from, a.to) || leads(a.from, a.to, i) {
			t.Errorf("%+v is false or implied, in:\n%s", a, sketch(p))
		}
	}
	drawn := 0
	for from, b := range p.boxes {
		drawn += len(b.operations)
		for to := range p.boxes {
			if waits(from, to) && !leads(from, to, -1) {
				t.Errorf("nothing leads from %d to %d in:\n%s", from, to, sketch(p))
			}
		}
	}
	if want := len(result.Graph.Operations()) + len(result.Graph.Cut()); drawn != want {
		t.Errorf("%d of %d operations are drawn", drawn, want)
	}
}

func TestArrowsAreTheOrderAndNoMore(t *testing.T) {
	eachRecording(t, checkArrows)
	for _, shape := range scale.Shapes() {
		t.Run(shape.Name, func(t *testing.T) { checkArrows(t, ofShape(t, shape, 100)) })
	}
}

func TestLargePicturesStaySmall(t *testing.T) {
	results := map[string]*simulate.Result{"findings": manyFindings(t, 300, "k")}
	for _, shape := range scale.Shapes() {
		results[shape.Name] = ofShape(t, shape, 2000)
	}
	for name, result := range results {
		if p := pictureOf(t, result, ""); len(p.boxes) > maxBoxes || len(p.arrows) > maxArrows {
			t.Errorf("%s has %d boxes and %d arrows", name, len(p.boxes), len(p.arrows))
		}
	}
	expectParts(t, written(t, results["findings"], Options{Format: DOT}), "WILL FAIL", "Not spelled out: 294 findings.", "-focus=ADDRESS")
}

func chainOf(n int, first plan.Resource) plan.Resources {
	config := plan.Resources{"a.n0": first}
	for i := 1; i < n; i++ {
		config[fmt.Sprint("a.n", i)] = plan.Resource{DependsOn: []string{fmt.Sprint("a.n", i-1)}}
	}
	return config
}

func TestLongChainKeepsItsEndsAndItsFocus(t *testing.T) {
	expectParts(t, sketch(pictureOf(t, history(t, chainOf(100, plan.Resource{})), "a.n50")),
		"wave 1 | a.n0", "wave 50 | a.n49", "wave 51 | a.n50", "wave 52 | a.n51", "wave 100 | a.n99", "(45 operations) · waves 4 to 48")
}

func TestLongCycleIsAbridged(t *testing.T) {
	p := pictureOf(t, history(t, chainOf(100, plan.Resource{DependsOn: []string{"a.n99"}})), "")
	expectParts(t, sketch(p), "0 | a.n0 1 | a.n1", "10 | a.n10 11 89 more steps 0>1 depends_on", "11>0 depends_on")
}
