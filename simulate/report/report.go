// Package report writes a simulated apply for people and for programs. It prints addresses and
// attribute paths, and never an attribute's value.
package report

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/fix"
)

// Format is a form of output.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	// Markdown is for a comment on a pull request, and fits GitHub's limit.
	Markdown Format = "markdown"
	// DOT and Mermaid are one picture, for Graphviz and for Mermaid.
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *Format) UnmarshalText(text []byte) error {
	if !slices.Contains([]Format{Text, JSON, Markdown, DOT, Mermaid}, Format(text)) {
		return errors.New("the formats are text, json, markdown, dot and mermaid")
	}
	*f = Format(text)
	return nil
}

// Options say what to write. The zero value gives plain text.
type Options struct {
	Format Format
	// Color adds a terminal's colours to text.
	Color bool
	// NoFixes skips the search for fixes.
	NoFixes bool
	// Focus narrows the order to the operations of this name, what they wait for and what waits for
	// them. It has the form that [graph.Graph.Find] takes.
	Focus string
	// Timeline adds a timeline to text, JSON and Markdown, and makes Mermaid draw that instead of the order.
	Timeline *simulate.TimelineOptions
}

// A report is a result with all that is worked out for it on demand.
type report struct {
	*simulate.Result
	options Options
	// explained works out the notes and the fixes, or waits for them.
	explained func() error
	notes     []simulate.Note
	fixes     *fix.Fixes
	timeline  *simulate.Timeline
	// focused is nil without a focus, and shown is then every operation.
	focused, shown []*graph.Operation
}

// Write writes the order of a result, with its cycles, findings, fixes and notes. After an error,
// what it wrote may be incomplete.
func Write(ctx context.Context, w io.Writer, result *simulate.Result, options Options) error {
	r := &report{Result: result, options: options}
	var write func(*bufio.Writer) error
	switch options.Format {
	case Text, "":
		write = r.text
	case JSON:
		write = r.json
	case Markdown:
		write = r.markdown
	case DOT, Mermaid:
		write, options.NoFixes = r.draw, true
	default:
		return fmt.Errorf("there is no format %q", options.Format)
	}
	if err := r.focus(); err != nil {
		return err
	}
	if options.Timeline != nil {
		r.timeline = result.Timeline(*options.Timeline)
	}
	r.explained = sync.OnceValue(func() (err error) {
		if r.notes, err = result.Notes(ctx); err == nil && !options.NoFixes {
			r.fixes, err = fix.Search(ctx, result)
		}
		return err
	})
	if options.Format == JSON {
		// The long lists come first, and need neither notes nor fixes.
		var background sync.WaitGroup
		background.Go(func() {
			// The writer's own call gets the error, or the panic of a caller's catalog, again.
			defer func() { _ = recover() }()
			_ = r.explained()
		})
		defer background.Wait()
	} else if err := r.explained(); err != nil {
		return err
	}
	return buffered(w, write)
}

func (r *report) draw(w *bufio.Writer) error {
	switch {
	case r.options.Timeline == nil && r.options.Format == DOT:
		return r.picture().dot(w)
	case r.options.Timeline == nil:
		return r.picture().mermaid(w)
	case r.options.Format == DOT:
		return errors.New("a timeline is written as text, json, markdown or mermaid, not as dot")
	case len(r.shown) == 0 || r.timeline == nil:
		// With nothing to lay out in time, the picture says why.
		return r.picture().mermaid(w)
	}
	return r.chart().mermaid(w)
}

// writeTextOrJSON serves the reports that have no other format.
func writeTextOrJSON(w io.Writer, options Options, value any, text func(terminal)) error {
	return buffered(w, func(w *bufio.Writer) error {
		switch options.Format {
		case Text, "":
			text(terminal{w, options.Color})
			return nil
		case JSON:
			if err := json.MarshalWrite(w, value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)); err != nil {
				return err
			}
			return w.WriteByte('\n')
		}
		return fmt.Errorf("this report is written as text or json, not as %s", options.Format)
	})
}

func buffered(w io.Writer, write func(*bufio.Writer) error) error {
	out := bufio.NewWriterSize(w, 32<<10)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}
