package history

import (
	"reflect"
	"slices"
)

// Shrink returns a history that still fails, and from which no single part can be taken without
// changing that. It calls fails once for each part that it tries.
func Shrink(h History, fails func(History) bool) History {
	for shrunk := true; shrunk; {
		shrunk = false
		for _, cuts := range []func(History) []cut{stepCuts, blockCuts, flagCuts, detailCuts} {
			// Going backwards keeps the positions in the remaining cuts valid.
			for _, c := range slices.Backward(cuts(h)) {
				smaller := h.clone()
				if c(&smaller); !reflect.DeepEqual(smaller, h) && len(smaller.Steps) > 0 && fails(smaller) {
					h, shrunk = smaller, true
				}
			}
		}
	}
	return h
}

// A cut takes something out of a history.
type cut func(*History)

func (h History) clone() History {
	h.Steps = slices.Clone(h.Steps)
	for i := range h.Steps {
		h.Steps[i] = h.Steps[i].clone()
	}
	return h
}

func stepCuts(h History) (cuts []cut) {
	for i := range h.Steps {
		cuts = append(cuts, func(h *History) { h.Steps = slices.Delete(h.Steps, i, i+1) })
	}
	return cuts
}

func flagCuts(h History) (cuts []cut) {
	for i, s := range h.Steps {
		cuts = append(cuts, func(h *History) { h.Steps[i].Fail = nil }, func(h *History) { h.Steps[i].Taint = nil })
		for j := range s.Args {
			cuts = append(cuts, func(h *History) { h.Steps[i].Args = slices.Delete(h.Steps[i].Args, j, j+1) })
		}
	}
	return cuts
}

// blocks returns each block of a history once, with the traits and links that it has in any step.
func (h History) blocks() (all []Block) {
	for _, s := range h.Steps {
		for _, b := range s.Blocks {
			i := slices.IndexFunc(all, func(known Block) bool { return known.ID == b.ID })
			if i < 0 {
				i, all = len(all), append(all, Block{ID: b.ID})
			}
			for _, t := range b.Traits {
				all[i].Traits = appendNew(all[i].Traits, t)
			}
			for _, l := range b.Links {
				all[i].Links = appendNew(all[i].Links, l)
			}
		}
	}
	return all
}

func blockCuts(h History) (cuts []cut) {
	for _, b := range h.blocks() {
		cuts = append(cuts, func(h *History) {
			for i := range h.Steps {
				h.Steps[i].drop(b.ID)
			}
		})
	}
	return cuts
}

// detailCuts simplify one block in all steps.
func detailCuts(h History) (cuts []cut) {
	for _, b := range h.blocks() {
		add := func(edit func(*Block)) {
			cuts = append(cuts, func(h *History) {
				for i := range h.Steps {
					if b := h.Steps[i].block(b.ID); b != nil {
						edit(b)
					}
				}
			})
		}
		add(func(b *Block) { b.Generation = min(b.Generation, 1) })
		add(func(b *Block) { b.Note = min(b.Note, 1) })
		add(func(b *Block) { b.Unique = 0 })
		add(func(b *Block) { b.Repeat, b.Keys = single, nil })
		add(func(b *Block) { b.In = 0 })
		for _, t := range b.Traits {
			add(func(b *Block) { b.Traits = slices.DeleteFunc(b.Traits, func(u Trait) bool { return u == t }) })
		}
		for _, l := range b.Links {
			add(func(b *Block) { b.Links = slices.DeleteFunc(b.Links, func(m Link) bool { return m == l }) })
		}
	}
	return cuts
}
