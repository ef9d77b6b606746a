package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/internal/outline"
	"github.com/applyorder/applyorder/internal/printable"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/fix"
)

// A terminal writes text in which nothing from a user's files can act as a control sequence.
type terminal struct {
	*bufio.Writer
	color bool
}

type style string

const (
	plain  style = ""
	bold   style = "1"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
	alarm  style = "1;31"
	warn   style = "1;33"
)

const lineWidth = 100

func (t terminal) paint(s style, text string) string {
	if text = printable.Line(text); !t.color || s == plain {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// paragraph writes wrapped text after a lead, such as a label or a number. Further lines start with indent.
func (t terminal) paragraph(s style, lead, indent, text string) {
	wrapped := wordwrap.WrapString(printable.Line(text), uint(lineWidth-max(len(lead), len(indent))))
	fmt.Fprintf(t, "%s%s\n", t.paint(s, lead), strings.ReplaceAll(wrapped, "\n", "\n"+indent))
}

func (t terminal) list(lines []string) {
	for _, line := range lines {
		t.paragraph(plain, "  ", "    ", line)
	}
}

func (t terminal) heading(text string) { fmt.Fprintf(t, "\n%s\n", t.paint(bold, text)) }

func (r *report) text(w *bufio.Writer) error {
	t := terminal{w, r.options.Color}
	for _, n := range r.notes {
		if n.Kind == simulate.WhatIf && n.Address.IsZero() {
			t.paragraph(plain, "", "  ", n.Text)
		}
	}
	fmt.Fprintln(t, t.paint(bold, r.headline()))
	t.order(r.Graph)
	problems, more := r.problems()
	for _, p := range problems {
		t.problem(p)
	}
	if more > 0 {
		fmt.Fprintf(t, "\n%d more cycles and findings are listed by -format=json.\n", more)
	}
	if lines := r.aftermath(); lines != nil {
		t.heading("If it is applied as it is:")
		t.list(lines)
	}
	t.notes(r.notes)
	return nil
}

func (t terminal) order(g *graph.Graph) {
	waves := g.Waves()
	numbered := waves != nil
	if len(g.Operations()) == 0 {
		return
	} else if !numbered {
		waves = [][]*graph.Operation{g.Operations()}
	}
	fmt.Fprintln(t)
	width := len(strconv.Itoa(len(waves)))
	for i, wave := range waves {
		for j, f := range folded(wave) {
			number := ""
			if j == 0 && numbered {
				number = strconv.Itoa(i + 1)
			}
			action := f[0].Action
			color := [...]style{plan.Create: green, plan.Read: cyan, plan.Update: yellow, plan.Delete: red, plan.Forget: plain}[action]
			fmt.Fprintf(t, "  %*s  %s  %s\n", width, number, t.paint(color, fmt.Sprintf("%s %-6s", symbol(action), action)),
				t.paint(plain, strings.TrimSpace(f.address()+"  "+f.remark())))
		}
	}
}

func (t terminal) problem(p problem) {
	fmt.Fprintln(t)
	s := warn
	if p.certain {
		s = alarm
	}
	t.paragraph(s, p.label+": ", "    ", p.summary)
	t.list(p.reasons)
	for i, f := range p.fixes {
		t.heading(fixHeading(f, i > 0))
		t.fix(f)
	}
	if p.searched && len(p.fixes) == 0 {
		t.heading(noFix)
	}
}

func (t terminal) fix(f *fix.Fix) {
	for i, step := range f.Steps {
		lead, indent := "  ", "  "
		if len(f.Steps) > 1 {
			lead, indent = fmt.Sprintf("  %d. ", i+1), "     "
		}
		for _, edit := range step.Edits {
			t.paragraph(plain, lead, indent, edit.Text+outline.At(edit.Source))
			for line := range strings.Lines(edit.HCL) {
				fmt.Fprintf(t, "%s    %s\n", indent, t.paint(cyan, strings.TrimSuffix(line, "\n")))
			}
			lead = indent
		}
		if step.Command != "" {
			fmt.Fprintf(t, "%sRun: %s\n", lead, t.paint(cyan, step.Command))
		}
	}
	for _, cost := range f.Costs {
		t.paragraph(plain, "  Cost: ", "    ", cost)
	}
}

// maxNotesOfAKind limits what people are shown. JSON has all.
const maxNotesOfAKind = 8

func (t terminal) notes(notes []simulate.Note) {
	if lines := noteLines(notes); lines != nil {
		t.heading("Notes:")
		for _, line := range lines {
			t.paragraph(plain, "  * ", "    ", line)
		}
	}
}

func noteLines(notes []simulate.Note) (lines []string) {
	shown, total := map[simulate.NoteKind]int{}, map[simulate.NoteKind]int{}
	for _, n := range notes {
		total[n.Kind]++
	}
	for _, n := range notes {
		switch shown[n.Kind]++; {
		case n.Kind == simulate.WhatIf && n.Address.IsZero(): // it heads the report
		case shown[n.Kind] <= maxNotesOfAKind && n.Kind == simulate.Assumed:
			lines = append(lines, "Assumed for "+noteText(n))
		case shown[n.Kind] <= maxNotesOfAKind:
			lines = append(lines, noteText(n))
		case shown[n.Kind] == maxNotesOfAKind+1:
			lines = append(lines, fmt.Sprintf("%d more notes of the kind %q are listed by -format=json.", total[n.Kind]-maxNotesOfAKind, n.Kind))
		}
	}
	return lines
}
