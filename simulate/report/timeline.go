package report

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/internal/printable"
	"github.com/applyorder/applyorder/simulate"
)

// A chart is a timeline, folded as a picture is.
type chart struct {
	*simulate.Timeline
	title string
	bars  []bar
	// remarks are sentences on the critical path, the replacements and what is not known.
	remarks []string
}

// A bar reaches from the first start of some operations to their last end.
type bar struct {
	simulate.Span
	name     string
	critical bool
	// untimed is set if none of the operations has a duration.
	untimed bool
}

const (
	maxWindows = 5
	barsWidth  = 40
	noTimeline = "No timeline: the apply does not start."
)

// chart returns nil if there is no timeline.
func (r *report) chart() *chart {
	if r.timeline == nil {
		return nil
	}
	c := &chart{Timeline: r.timeline}
	length := c.amount(c.Length)
	if c.Untimed != nil {
		length = "more than " + length
	}
	c.title = fmt.Sprintf("Timeline at -parallelism=%d: %s", c.Parallelism, length)
	if len(r.Failed) > 0 {
		c.title += ", if nothing failed"
	}
	for _, b := range finest(r.shown, make([]mark, len(c.Spans)), func([]*box) bool { return true }) {
		c.bars = append(c.bars, c.bar(b.operations))
	}
	if c.Critical != nil {
		c.remark("Critical path (%s, whatever the parallelism): %s.", c.amount(c.CriticalLength), strings.Join(abridged(c.Critical), ", then "))
	}
	c.windows(r.shown)
	if !c.Timed {
		c.remark("No duration is known, so each operation counts as one step. -durations=APPLY_LOG gives times.")
	} else if c.Untimed != nil {
		c.remark("Counted as taking no time, for want of a duration: %s.", listed(c.Untimed))
	}
	return c
}

func (c *chart) remark(format string, args ...any) {
	c.remarks = append(c.remarks, fmt.Sprintf(format, args...))
}

func (c *chart) bar(operations []*graph.Operation) bar {
	first, last := operations[0], operations[len(operations)-1]
	b := bar{Span: c.Spans[first.ID], untimed: true}
	for _, op := range operations {
		span := c.Spans[op.ID]
		b.Start, b.End, b.critical = min(b.Start, span.Start), max(b.End, span.End), b.critical || has(c.Critical, op)
		b.untimed = b.untimed && has(c.Untimed, op)
	}
	switch {
	case oneBlock(operations):
		b.name = fold(operations).String()
	case first.Wave != last.Wave:
		b.name = fmt.Sprintf("%s of waves %d to %d", count(len(operations), "operation"), first.Wave, last.Wave)
	case slices.ContainsFunc(operations, func(op *graph.Operation) bool { return op.Action != first.Action }):
		b.name = fmt.Sprintf("%s of wave %d", count(len(operations), "operation"), first.Wave)
	default:
		b.name = fmt.Sprintf("%s and %d more", first, len(operations)-1)
	}
	b.name = shorten(printable.Line(b.name), 80)
	return b
}

// abridged names the ends of a long chain.
func abridged(chain []*graph.Operation) []string {
	if len(chain) <= maxListed {
		return graph.Names(chain)
	}
	return slices.Concat(graph.Names(chain[:2]), []string{fmt.Sprintf("%d more", len(chain)-4)}, graph.Names(chain[len(chain)-2:]))
}

// windows tells the longest window of each block. Being without an object matters more than having two.
func (c *chart) windows(shown []*graph.Operation) {
	for _, both := range []bool{false, true} {
		var deletes []*graph.Operation
		longest := map[*graph.Operation]simulate.Ticks{}
		for _, w := range c.Windows {
			if w.Both == both && (has(shown, w.Create) || has(shown, w.Delete)) {
				deletes, longest[w.Delete] = append(deletes, w.Delete), w.End-w.Start
			}
		}
		state := "neither object exists"
		if both {
			state = "both objects exist"
		}
		folds := folded(deletes)
		for _, f := range folds[:min(len(folds), maxWindows)] {
			length := c.amount(longest[f[0]])
			if len(f) > 1 {
				length = "up to " + length
			}
			if c.Untimed != nil {
				length += ", plus what has no duration"
			}
			slices.SortFunc(f, (*graph.Operation).Compare)
			c.remark("%s: %s for %s.", f.address(), state, length)
		}
		if rest := len(folds) - maxWindows; rest > 0 {
			c.remark("In %s too, %s for a while, though for no longer.", count(rest, "more block"), state)
		}
	}
}

func (c *chart) amount(ticks simulate.Ticks) string {
	d := time.Duration(ticks)
	switch {
	case !c.Timed:
		return count(int(ticks), "step")
	case d >= 10*time.Second:
		return d.Round(time.Second).String()
	case d >= time.Second:
		return d.Round(100 * time.Millisecond).String()
	case d >= time.Millisecond:
		return d.Round(time.Millisecond).String()
	}
	return d.Round(time.Microsecond).String()
}

func (t terminal) chart(c *chart) {
	if c == nil {
		t.heading(noTimeline)
		return
	}
	t.heading(c.title + " (# is on the critical path)")
	// Steps get a whole number of columns each, where they fit.
	width, labelWidth := barsWidth, 0
	if !c.Timed && c.Length > 0 && c.Length <= barsWidth {
		width = int(c.Length) * min(4, barsWidth/int(c.Length))
	}
	column := func(at simulate.Ticks) int { return int(float64(at)*float64(width)/float64(max(c.Length, 1)) + 0.5) }
	labels := make([]string, len(c.bars))
	for i, b := range c.bars {
		if labels[i] = c.amount(b.End - b.Start); b.untimed {
			labels[i] = "?"
		}
		labelWidth = max(labelWidth, utf8.RuneCountInString(labels[i]))
	}
	for i, b := range c.bars {
		start, glyph, s := min(column(b.Start), width-1), "=", plain
		if b.critical {
			glyph, s = "#", red
		}
		end := max(column(b.End), start+1)
		fmt.Fprintf(t, "  |%*s%s%*s|  %*s  %s\n", start, "", t.paint(s, strings.Repeat(glyph, end-start)), width-end, "", labelWidth, labels[i], b.name)
	}
	t.list(c.remarks)
}

// mermaid writes a Gantt chart, whose axis is made of dates.
func (c *chart) mermaid(w *bufio.Writer) error {
	// Steps are seconds of Unix time. Times are of a day that has no change of the clock anywhere.
	in, out, at := "x", "%s", func(t simulate.Ticks) string { return fmt.Sprint(t * 1000) }
	unit, interval := "steps", fmt.Sprintf("  tickInterval %dsecond\n", 1+c.Length/16)
	if c.Length > 400 {
		interval = ""
	}
	if c.Timed {
		in, interval, at = "YYYY-MM-DD HH:mm:ss.SSS", "", func(t simulate.Ticks) string {
			return time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(t)).Format("2006-01-02 15:04:05.000")
		}
		switch length := time.Duration(c.Length); {
		case length < 15*time.Second:
			out, unit = "%-S.%L", "seconds"
		case length < time.Hour:
			out, unit = "%-M:%S", "minutes"
		default:
			out, unit = "%-H:%M", "hours"
		}
	}
	fmt.Fprintf(w, "gantt\n  title %s (axis in %s, critical path in red)\n  dateFormat %s\n  axisFormat %s\n%s  todayMarker off\n", mermaidText(c.title), unit, in, out, interval)
	// A colon ends a name. Names are not Markdown here, and needless entities upset their placing.
	names := strings.NewReplacer(":", "#58;", "#34;", `"`, "#42;", "*")
	for _, b := range c.bars {
		tag := ""
		if b.critical {
			tag = "crit, "
		}
		// A bar that is too thin would not show.
		fmt.Fprintf(w, "  %s :%s%s, %s\n", names.Replace(mermaidText(b.name)), tag, at(b.Start), at(max(b.End, b.Start+c.Length/200)))
	}
	return nil
}

type jsonWindow struct {
	Address string  `json:"address"`
	Create  int     `json:"create"`
	Delete  int     `json:"delete"`
	Exist   string  `json:"exist"`
	Start   float64 `json:"start"`
	End     float64 `json:"end"`
}

type jsonTimeline struct {
	Parallelism    int          `json:"parallelism"`
	Unit           string       `json:"unit"`
	Length         float64      `json:"length"`
	Spans          [][2]float64 `json:"spans"`
	Untimed        []int        `json:"untimed"`
	Critical       []int        `json:"critical_path"`
	CriticalLength float64      `json:"critical_length"`
	Windows        []jsonWindow `json:"replacements"`
}

func toJSONTimeline(t *simulate.Timeline) *jsonTimeline {
	if t == nil {
		return nil
	}
	unit, number := "steps", func(ticks simulate.Ticks) float64 { return float64(ticks) }
	if t.Timed {
		unit, number = "seconds", func(ticks simulate.Ticks) float64 { return float64(ticks) / float64(time.Second) }
	}
	out := &jsonTimeline{t.Parallelism, unit, number(t.Length), make([][2]float64, len(t.Spans)), ids(t.Untimed), ids(t.Critical), number(t.CriticalLength), nil}
	for i, span := range t.Spans {
		out.Spans[i] = [2]float64{number(span.Start), number(span.End)}
	}
	for _, w := range t.Windows {
		exist := "neither"
		if w.Both {
			exist = "both"
		}
		out.Windows = append(out.Windows, jsonWindow{w.Create.Address.String(), w.Create.ID, w.Delete.ID, exist, number(w.Start), number(w.End)})
	}
	return out
}
