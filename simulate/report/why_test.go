package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/applyorder/applyorder/simulate"
)

func TestWhy(t *testing.T) {
	result := rollout(t)
	for _, c := range []struct {
		a, b   string
		format Format
		parts  []string
	}{
		{"policy.front", "create server.web[1]", Text, []string{"create server.web[1] comes before update policy.front:", "policy.front.uses refers to server.web"}},
		{"delete server.web", "policy.front", Text, []string{"update policy.front comes before delete server.web[0]:", "create_before_destroy", "one pair of several"}},
		{"server.web[2]", "server.web[2]", Text, []string{"create server.web[2] comes before delete server.web[2]:"}},
		{"bucket.logs", "policy.front", Text, []string{"Nothing orders create bucket.logs and update policy.front"}},
		{"policy.front", "create server.web[1]", JSON, []string{`"earlier": "create server.web[1]", "later": "update policy.front"`}},
		{"bucket.logs", "bucket.logs", Text, []string{"error: both names mean create bucket.logs"}},
		{"bucket.log", "policy.front", Text, []string{"error:", "Did you mean bucket.logs?"}},
		{"bucket.logs", "policy.front", DOT, []string{"error: this report is written as text or json"}},
	} {
		var out strings.Builder
		if err := Why(&out, result, c.a, c.b, Options{Format: c.format}); err != nil {
			fmt.Fprint(&out, "error: ", err)
		}
		expectParts(t, out.String(), c.parts...)
	}
}

func TestExplain(t *testing.T) {
	for _, c := range []struct {
		result *simulate.Result
		name   string
		parts  []string
	}{
		{rollout(t), "policy.front", []string{"update policy.front, in wave 2:", "It waits for create server.web[0..2]", "It holds up delete server.web[0..2]"}},
		{inUse(t), "notifier.pager", []string{"It waits for nothing.", "Will fail: notifier.pager is deleted"}},
		{applyCycle(t), "key.old", []string{"in an apply that does not start:", "It is caught up in this cycle: delete key.old waits for"}},
	} {
		var out strings.Builder
		check(t, Explain(t.Context(), &out, c.result, c.name, Options{}))
		expectParts(t, out.String(), c.parts...)
	}
}
