package ordertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/applyorder/applyorder/graph"
)

func (c *checker) order(s *Step) {
	if len(c.Graph.Cycles()) > 0 && (s.NoChanges || s.Waves != nil || len(s.Before)+len(s.Unordered) > 0) {
		c.fail("with a cycle nothing runs, so there is no order to check")
		return
	}
	for _, names := range s.Before {
		groups := c.findList(names)
		for i := 1; i < len(groups); i++ {
			c.before(groups[i-1], groups[i])
		}
	}
	for _, names := range s.Unordered {
		groups := c.findList(names)
		for i := range groups {
			for _, other := range groups[:i] {
				c.unordered(other, groups[i])
			}
		}
	}
	if s.Waves != nil {
		c.waves(s.Waves)
	}
	if operations := c.Graph.Operations(); s.NoChanges && len(operations) > 0 {
		c.fail("want no changes, but there is %s", c.withStory(operations[0]))
	}
}

// find returns the operations that a name means, and fails the step if there are none.
func (c *checker) find(name string) []*graph.Operation {
	found, err := c.Graph.Find(name)
	if err != nil {
		c.fail("%v", err)
	}
	// The full name of a current object's delete would also cover its deposed objects, and could not be told from them.
	if len(found) > 1 {
		if i := slices.IndexFunc(found, func(op *graph.Operation) bool { return op.String() == name }); i >= 0 {
			return found[i : i+1]
		}
	}
	return found
}

func (c *checker) findEach(names []string) [][]*graph.Operation {
	groups := make([][]*graph.Operation, len(names))
	for i, name := range names {
		groups[i] = c.find(name)
	}
	return groups
}

// findList is findEach for names that are compared with each other.
func (c *checker) findList(names []string) [][]*graph.Operation {
	if len(names) < 2 {
		c.fail("the list %s says nothing about order: it needs two names or more", quoted(names))
	}
	return c.findEach(names)
}

func (c *checker) before(earlier, later []*graph.Operation) {
	for _, a := range earlier {
		for _, b := range later {
			if c.Graph.WaitsFor(b, a) {
				continue
			}
			if chain := c.Graph.Why(a, b); chain != nil {
				c.fail("want %s before %s, but it comes after\n%s", a, b, chain)
			} else {
				c.fail("want %s before %s, but nothing orders them", a, b)
			}
			return
		}
	}
}

func (c *checker) unordered(these, those []*graph.Operation) {
	for _, a := range these {
		for _, b := range those {
			if a == b {
				c.fail("two names in a list of unordered operations both mean %s", a)
				return
			}
			// Operations are numbered in an order that they could run in.
			later, earlier := a, b
			if later.ID < earlier.ID {
				later, earlier = b, a
			}
			if chain := c.Graph.Why(later, earlier); chain != nil {
				c.fail("want %s and %s unordered, but %s comes first\n%s", a, b, earlier, chain)
				return
			}
		}
	}
}

func (c *checker) waves(want [][]string) {
	listed := make([]bool, len(c.Graph.Operations()))
	for i, names := range want {
		if len(names) == 0 {
			c.fail("wave %d is listed as empty, which no wave is", i+1)
		}
		for _, name := range names {
			for _, op := range c.find(name) {
				if listed[op.ID] = true; op.Wave != i+1 {
					c.fail("want %s in wave %d, but it is in wave %d\n%s", op, i+1, op.Wave, c.whyInItsWave(op))
				}
			}
		}
	}
	for _, op := range c.Graph.Operations() {
		if !listed[op.ID] {
			c.fail("no wave lists %s", c.withStory(op))
		}
	}
}

// whyInItsWave explains the wait for an operation of the wave before, which comes last among those upstream.
func (c *checker) whyInItsWave(op *graph.Operation) string {
	upstream := c.Graph.Upstream(op)
	if len(upstream) == 0 {
		return "It waits for nothing."
	}
	return c.Graph.Why(op, upstream[len(upstream)-1]).String()
}

func (c *checker) withStory(op *graph.Operation) string {
	return strings.Join(append([]string{op.String()}, c.Story(op)...), "\n")
}

func describeWaves(g *graph.Graph) string {
	var text strings.Builder
	for i, wave := range g.Waves() {
		if i == 0 {
			text.WriteString("\nThe waves are:")
		}
		fmt.Fprintf(&text, "\n    %s,", quoted(graph.Names(wave)))
	}
	return text.String()
}
