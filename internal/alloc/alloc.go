// Package alloc makes room for many small values at once. They then lie side by side in memory, and
// the collector has one object to mark instead of hundreds.
package alloc

import "slices"

const maxChunk = 512

// A Slab hands out zero values. Its zero value is ready to use.
type Slab[T any] struct {
	free  []T
	chunk int
}

// Make returns n zero values. Appending to them does not touch any others.
func (s *Slab[T]) Make(n int) []T {
	if n > len(s.free) {
		// Chunks start small, since most changes are.
		if s.chunk = min(2*s.chunk+2, maxChunk); n > s.chunk/2 {
			return make([]T, n)
		}
		s.free = make([]T, s.chunk)
	}
	made := s.free[:n:n]
	s.free = s.free[n:]
	return made
}

// New returns a pointer to a copy of the value.
func (s *Slab[T]) New(value T) *T {
	p := &s.Make(1)[0]
	*p = value
	return p
}

// Push is append with doubling. The built-in's own steps would copy a long list five times.
func Push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

// Copies returns pointers to copies of the values, which lie side by side.
func Copies[T any](pointers []*T) []*T {
	values, copied := make([]T, len(pointers)), make([]*T, len(pointers))
	for i, p := range pointers {
		values[i], copied[i] = *p, &values[i]
	}
	return copied
}
