// Package applylog reads the log that terraform apply -json or tofu apply -json prints, to learn
// when each operation really ran. It keeps no value, id or message of the log, which can hold secrets.
package applylog

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/applyorder/applyorder/internal/filekind"
	"github.com/applyorder/applyorder/plan"
)

// MaxLineSize is the limit in bytes on one line.
const MaxLineSize = 32 << 20

// The reasons for which a log is refused, for [errors.Is].
var (
	ErrNotLog  = errors.New("this is not the output of `terraform apply -json`")
	ErrDamaged = errors.New("the log is damaged")
	ErrVersion = errors.New("the log's format is not known")
	ErrLimit   = errors.New("the log is past a limit")
)

// A Log is the record of one apply.
type Log struct {
	Engine        plan.Engine
	EngineVersion string
	// Operations are in the order in which they started. Reads that the same run made while planning
	// are left out. A forget is never logged.
	Operations []Operation
	// Complete is set when the engine reported success. The log of an apply that failed, or a log
	// that was cut short, has no such report.
	Complete bool
}

// An Operation is one create, update, read or delete. A replacement is a create and a delete.
//
// The log does not say which object of an instance a delete is for, so an instance with deposed
// objects has several deletes that differ only in their events.
type Operation struct {
	Action  plan.Action
	Address plan.Address
	// Start and End include the run of provisioners. End is zero if the log stops first.
	Start, End Event
	Errored    bool
	// Overlapped is set once deletes of one instance have run at the same time. The engine then logs
	// one end for several, so End is the earliest that this one can have ended, and Errored may be another's.
	Overlapped bool
}

// An Event is a place in the log. Lines give the order of events; times can be equal.
type Event struct {
	Line int // from 1
	Time time.Time
}

// Ended reports whether the log has the end of the operation, be it a success or an error.
func (o Operation) Ended() bool { return o.End.Line > 0 }

// Duration returns how long the operation took, or 0 if it never ended.
func (o Operation) Duration() time.Duration {
	if !o.Ended() {
		return 0
	}
	return o.End.Time.Sub(o.Start.Time)
}

// An Error is a fault in one line of a log.
type Error struct {
	File string // "" after [Read]
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Open is [Read] for a file. Its errors name the path.
func Open(path string) (*Log, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	log, err := Read(f)
	if inLine, ok := errors.AsType[*Error](err); ok {
		inLine.File = path
	} else if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return log, err
}

// Read reads the log of one apply. It passes over lines that are not the engine's, and over what a
// CI system puts before each message. A fault in a line is an [*Error].
func Read(r io.Reader) (*Log, error) {
	lines := bufio.NewReader(filekind.Text(r))
	var p parser
	for line := []byte{}; ; {
		p.line++
		var err error
		if line, err = readLine(lines, line[:0]); errors.Is(err, io.EOF) {
			return p.finish()
		}
		if err == nil {
			err = p.read(line)
		}
		if err != nil {
			return nil, &Error{Line: p.line, Err: err}
		}
	}
}

// readLine appends the next line. A bufio.Scanner would search a long line again after every short read.
func readLine(r *bufio.Reader, line []byte) ([]byte, error) {
	for {
		part, err := r.ReadSlice('\n')
		switch line = append(line, part...); {
		case len(line) > MaxLineSize:
			return nil, fmt.Errorf("%w: a line is longer than %d MiB", ErrLimit, MaxLineSize>>20)
		case errors.Is(err, io.EOF) && len(line) > 0:
			return line, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return line, err
		}
	}
}
