// Command applyorder tells in what order Terraform will apply a change, why, what will fail, and what fixes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"golang.org/x/term"

	"github.com/applyorder/applyorder/internal/printable"
	"github.com/applyorder/applyorder/internal/suggest"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate/report"
)

const usage = `applyorder tells in what order Terraform will apply a change, why, what will fail, and what fixes it.

Usage:
  applyorder order [flags] INPUT         the order, cycles, findings and fixes
  applyorder why [flags] A B INPUT       why one operation comes before another
  applyorder why [flags] ADDRESS INPUT   the whole story of one resource
  applyorder -version

INPUT is a plan saved by "terraform plan -out", - for one on standard input, or a configuration folder.
A and B are addresses, with or without an action: aws_instance.web, 'delete aws_instance.web[0]'.
The exit status is 2 for a cycle or a certain finding, 1 for an error, and 0 otherwise.
`

const (
	exitError   = 1
	exitBlocked = 2
)

// A process is what the command has of the outside world.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	environ        []string
	color          bool
}

func main() {
	color := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	os.Exit(process{os.Stdin, os.Stdout, os.Stderr, os.Environ(), color}.run(context.Background(), os.Args[1:]))
}

func (p process) run(ctx context.Context, args []string) int {
	f := newFlags()
	f.report.Color = p.color
	words, err := f.parse(args)
	blocked := false
	switch {
	case errors.Is(err, flag.ErrHelp) || err == nil && len(words) == 1 && words[0] == "help":
		fmt.Fprint(p.stdout, usage)
		f.printDefaults(p.stdout)
		return 0
	case err != nil:
		err = fmt.Errorf("%w; -h lists the flags", err)
	case f.version:
		fmt.Fprintln(p.stdout, "applyorder", version())
	case len(words) == 0:
		fmt.Fprint(p.stderr, usage)
		return exitError
	default:
		blocked, err = p.command(ctx, f, words[0], words[1:])
	}
	if err != nil {
		p.printError(err)
		return exitError
	}
	if blocked {
		return exitBlocked
	}
	return 0
}

func (p process) command(ctx context.Context, f *flags, name string, args []string) (blocked bool, err error) {
	switch name {
	case "order":
		if len(args) != 1 {
			return false, errors.New("order takes one saved plan or configuration folder, as in: applyorder order tf.plan")
		}
		result, err := p.simulate(ctx, f, args[0])
		if err != nil {
			return false, err
		}
		return result.Blocked(), report.Write(ctx, p.stdout, result, f.report)
	case "why":
		if len(args) != 2 && len(args) != 3 {
			return false, errors.New("why takes one or two addresses and then the input, as in: applyorder why 'delete a.b' c.d tf.plan")
		}
		result, err := p.simulate(ctx, f, args[len(args)-1])
		if err != nil {
			return false, err
		}
		if len(args) == 2 {
			return false, report.Explain(ctx, p.stdout, result, args[0], f.report)
		}
		return false, report.Why(p.stdout, result, args[0], args[1], f.report)
	}
	return false, fmt.Errorf("there is no command %q; -h lists them.%s", name, suggest.Sentence(name, []string{"order", "why"}))
}

// printError writes a fault in a source file as HCL does, with its snippet, and any other as one line.
func (p process) printError(err error) {
	var source *plan.SourceError
	if !errors.As(err, &source) {
		fmt.Fprintln(p.stderr, "applyorder:", printable.Text(err.Error()))
		return
	}
	var text strings.Builder
	if context, ok := strings.CutSuffix(err.Error(), ": "+source.Error()); ok {
		fmt.Fprintf(&text, "applyorder: %s:\n\n", context)
	}
	for _, d := range source.Diagnostics {
		// Writing to a strings.Builder cannot fail.
		_ = hcl.NewDiagnosticTextWriter(&text, source.Files, 100, false).WriteDiagnostic(d)
	}
	fmt.Fprintln(p.stderr, printable.Text(strings.TrimSpace(text.String())))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
