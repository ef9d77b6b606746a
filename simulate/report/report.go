// Package report writes a simulated apply for people and for programs. It prints addresses and
// attribute paths, and never an attribute's value.
package report

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/fix"
)

// Format is a form of output.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

// Options say what to write. The zero value gives plain text.
type Options struct {
	Format Format
	// Color adds a terminal's colours to text.
	Color bool
	// NoFixes skips the search for fixes.
	NoFixes bool
}

// A report is a result with all that is worked out for it on demand.
type report struct {
	*simulate.Result
	options Options
	notes   []simulate.Note
	fixes   *fix.Fixes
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
	default:
		return fmt.Errorf("there is no format %q", options.Format)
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
