package alloc_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/applyorder/applyorder/internal/alloc"
)

func TestSlicesAreZeroAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s alloc.Slab[int]
	var made [][]int
	for i := range 500 {
		values := s.Make(random.IntN(1 + random.IntN(700)))
		if slices.ContainsFunc(values, func(v int) bool { return v != 0 }) {
			t.Fatalf("slice %d starts as %v", i, values)
		}
		copy(values, slices.Repeat([]int{i + 1}, len(values)))
		made = append(made, values)
		_ = append(values, -1) // which must not reach the next one
	}
	for i, values := range made {
		if slices.ContainsFunc(values, func(v int) bool { return v != i+1 }) {
			t.Fatalf("slice %d was overwritten: %v", i, values)
		}
	}
}
