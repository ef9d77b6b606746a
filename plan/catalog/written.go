package catalog

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/applyorder/applyorder/plan"
)

// section returns what a file of the folder written says about a type. There, a section is a line
// for each type that it describes, then lines that start with a tab, then an empty line.
func section(written []byte, resourceType string) string {
	_, rest, _ := bytes.Cut(written, []byte("\n"+resourceType+"\n"))
	text, _, _ := bytes.Cut(rest, []byte("\n\n"))
	return string(text)
}

// addWritten adds the facts of a section to a behavior. docs/catalog.md explains the keywords.
func addWritten(b *plan.Behavior, section string) {
	for line := range strings.Lines(section) {
		if !strings.HasPrefix(line, "\t") {
			continue
		}
		words := strings.Fields(line)
		switch keyword, paths := words[0], words[1:]; keyword {
		case "#":
		case "logical":
			b.Logical = true
		case "holds":
			b.Holds = append(b.Holds, paths...)
		case "mentions":
			b.Mentions = append(b.Mentions, paths...)
		case "unique":
			b.Unique = append(b.Unique, paths...)
		case "within":
			b.UniqueWithin = append(b.UniqueWithin, paths...)
		case "varies":
			varies := func(path string) bool { return slices.Contains(paths, path) }
			b.InPlace, b.ReplaceOn = slices.DeleteFunc(b.InPlace, varies), slices.DeleteFunc(b.ReplaceOn, varies)
			b.InPlaceWhenUnknown = slices.DeleteFunc(b.InPlaceWhenUnknown, varies)
		case "refresh":
			_, expression, _ := strings.Cut(line, "=")
			put(&b.Refresh, paths[0], any(plan.Expr(strings.TrimSpace(expression))))
		default:
			panic(fmt.Sprintf("catalog: unknown keyword %q in the built-in data", keyword))
		}
	}
}
