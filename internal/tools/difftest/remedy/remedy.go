// Package remedy follows an offered fix as a user would: it edits the source files and reads the command.
package remedy

import (
	"errors"
	"maps"
	"strings"

	"github.com/applyorder/applyorder/simulate/fix"
)

// ErrNeedsJudgement is returned for a fix that takes more than mechanical edits.
var ErrNeedsJudgement = errors.New("the fix takes more than mechanical edits")

// Files is a configuration, by path. The folder of each module has the name of its call.
type Files = map[string][]byte

// An Apply is one step of a fix, ready to be played.
type Apply struct {
	Config Files
	Args   []string
}

// Applies returns the steps of a fix that leads to the wanted configuration. oldFor gives the earlier
// configuration that a step goes back to.
func Applies(f *fix.Fix, wanted Files, oldFor func(fix.Step) Files) (applies []Apply, err error) {
	wanted = maps.Clone(wanted)
	for _, step := range f.Steps {
		old := oldFor(step)
		for _, e := range step.Edits {
			if !e.Temporary {
				err = errors.Join(err, edit(wanted, old, e))
			}
		}
		a := Apply{Config: maps.Clone(wanted)}
		if step.FromOld {
			a.Config = maps.Clone(old)
		}
		for _, e := range step.Edits {
			if e.Temporary {
				err = errors.Join(err, edit(a.Config, old, e))
			}
		}
		// The keys of random histories have neither spaces nor single quotes.
		a.Args = strings.Fields(strings.ReplaceAll(step.Command, "'", ""))[2:]
		applies = append(applies, a)
	}
	return applies, err
}
