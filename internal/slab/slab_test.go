package slab_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/applyorder/applyorder/internal/slab"
)

func TestSlicesAreZeroAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s slab.Slab[int]
		var made [][]int
		sizes := rapid.SliceOf(rapid.IntRange(0, 700)).Draw(t, "sizes")
		for i, n := range sizes {
			values := s.Make(n)
			if !slices.Equal(values, make([]int, n)) {
				t.Fatalf("Make(%d) = %v", n, values)
			}
			copy(values, slices.Repeat([]int{i + 1}, n))
			made = append(made, append(values, i+1)[:n], values)
		}
		for i, values := range made {
			if !slices.Equal(values, slices.Repeat([]int{i/2 + 1}, sizes[i/2])) {
				t.Fatalf("slice %d was overwritten: %v", i/2, values)
			}
		}
	})
}
