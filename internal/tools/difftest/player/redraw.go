package player

import (
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A Recording is a step that was played, read back from its folder.
type Recording struct {
	Step
	Want
	Dir         string
	Plan, After []byte // nil if there is none
}

// Read reads the recording in a folder.
func Read(dir string) (*Recording, error) {
	r := &Recording{Dir: dir, Step: Step{Config: map[string][]byte{}}}
	text, err := os.ReadFile(filepath.Join(dir, "want.json"))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &r.Want); err != nil {
		return nil, err
	}
	r.Step.Args, r.Step.Fail = r.Want.Args, r.Want.Fail
	r.State, r.Plan, r.After = optional(dir, "before.tfstate"), optional(dir, planFile), optional(dir, "after.tfstate")
	config := os.DirFS(filepath.Join(dir, "config"))
	return r, fs.WalkDir(config, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			r.Config[name], err = fs.ReadFile(config, name)
		}
		return err
	})
}

// Redraw has the engine draw the graph of a recorded plan again, up to n times. If the graph turns
// out to vary, it records the step as unstable.
func (p *Player) Redraw(ctx context.Context, r *Recording, n int) error {
	if r.Outcome != OK && r.Outcome != ApplyCycle {
		return nil
	}
	if err := p.prepare(r.Config, r.State); err != nil {
		return err
	}
	if err := writeFiles(p.dir, map[string][]byte{planFile: r.Plan}); err != nil {
		return err
	}
	for range n {
		again, err := p.draw(ctx, &r.Want)
		if err != nil {
			return err
		}
		if !maps.EqualFunc(r.Always, again, func(a, b []string) bool { return slices.Equal(a, b) && (a == nil) == (b == nil) }) {
			r.vary(again)
			return r.write(r.Dir)
		}
	}
	return nil
}

// vary records that the graph was also drawn with other waits.
func (w *Want) vary(other map[string][]string) {
	w.Outcome, w.Failures, w.Sometimes = Unstable, nil, map[string][]string{}
	for operation, first := range w.Always {
		always := []string{}
		for _, wait := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(first, other[operation])))) {
			if slices.Contains(first, wait) && slices.Contains(other[operation], wait) {
				always = append(always, wait)
			} else {
				w.Sometimes[operation] = append(w.Sometimes[operation], wait)
			}
		}
		w.Always[operation] = always
	}
}
