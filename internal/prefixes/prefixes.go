// Package prefixes finds which of many addresses contain another, at a cost that does not grow with their number.
package prefixes

import (
	"fmt"
	"iter"
)

// A Set holds the texts of addresses. A nil Set covers nothing.
type Set map[string]bool

// Of returns the set of some addresses.
func Of[Address fmt.Stringer](addresses []Address) Set {
	if len(addresses) == 0 {
		return nil
	}
	s := make(Set, len(addresses))
	for _, a := range addresses {
		s[a.String()] = true
	}
	return s
}

// Around yields the members that an address is, or lies in.
func (s Set) Around(address string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end <= len(address) && s != nil; end++ {
			atStep := end == 0 || end == len(address) || address[end] == '.' || address[end] == '['
			if atStep && s[address[:end]] && !yield(address[:end]) {
				return
			}
		}
	}
}

// Covers reports whether an address is a member, or lies in one.
func (s Set) Covers(address string) bool {
	for range s.Around(address) {
		return true
	}
	return false
}
