// Package report writes a simulated apply for people and for programs. It prints addresses and
// attribute paths, and never an attribute's value.
package report

import (
	"bufio"
	"context"
	"fmt"
	"io"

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
	// DOT and Mermaid are one picture, for Graphviz and for Mermaid.
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
)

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
}

// A report is a result with all that is worked out for it on demand.
type report struct {
	*simulate.Result
	options Options
	notes   []simulate.Note
	fixes   *fix.Fixes
	// focused is nil without a focus, and shown is then every operation.
	focused, shown []*graph.Operation
}

// Write writes the order of a result, with its cycles, findings, fixes and notes.
func Write(ctx context.Context, w io.Writer, result *simulate.Result, options Options) (err error) {
	r := &report{Result: result, options: options}
	var write func(*bufio.Writer) error
	switch options.Format {
	case Text, "":
		write = r.text
	case JSON:
		write = r.json
	case DOT:
		write, options.NoFixes = func(w *bufio.Writer) error { return r.picture().dot(w) }, true
	case Mermaid:
		write, options.NoFixes = func(w *bufio.Writer) error { return r.picture().mermaid(w) }, true
	default:
		return fmt.Errorf("there is no format %q", options.Format)
	}
	if err := r.focus(); err != nil {
		return err
	}
	if r.notes, err = result.Notes(ctx); err != nil {
		return err
	}
	if !options.NoFixes {
		if r.fixes, err = fix.Search(ctx, result); err != nil {
			return err
		}
	}
	return buffered(w, write)
}

func buffered(w io.Writer, write func(*bufio.Writer) error) error {
	out := bufio.NewWriterSize(w, 32<<10)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}
