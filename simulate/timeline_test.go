package simulate_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/applyorder/applyorder/graph"
	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
)

func ExampleResult_Timeline() {
	result, err := simulate.Change(context.Background(), plan.Input{
		Config: plan.Resources{
			"network.main": {},
			"server.web":   {Count: 3, DependsOn: []string{"network.main"}},
		},
		Behaviors: plan.Behaviors{
			"network": {Durations: plan.Durations{Create: 10 * time.Second}},
			"server":  {Durations: plan.Durations{Create: time.Minute}},
		},
	}, simulate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	timeline := result.Timeline(simulate.TimelineOptions{Parallelism: 2})
	fmt.Println(time.Duration(timeline.Length), time.Duration(timeline.CriticalLength), timeline.Critical)
	// Output: 2m10s 1m10s [create network.main create server.web[0]]
}

func TestTimelineWindows(t *testing.T) {
	for _, createFirst := range []bool{false, true} {
		input := plan.Input{Behaviors: plan.Behaviors{"server": {ReplaceOn: []string{"image"}, Durations: plan.Durations{Create: 5, Delete: 2}}}}
		var result *simulate.Result
		for _, image := range []string{"old", "new"} {
			input.Config = plan.Resources{"server.web": {Attrs: plan.Attrs{"image": image}, CreateBeforeDestroy: createFirst}}
			result = must(simulate.Change(t.Context(), input, simulate.Options{}))(t)
			input.State = must(result.Next(t.Context()))(t)
		}
		windows := result.Timeline(simulate.TimelineOptions{}).Windows
		if len(windows) != 1 || windows[0].Span != (simulate.Span{Start: 0, End: 7}) || windows[0].Both != createFirst {
			t.Errorf("create first %v: got %+v", createFirst, windows)
		}
	}
}

func TestTimelineDurations(t *testing.T) {
	result := must(simulate.Change(t.Context(), plan.Input{
		Config:    plan.Resources{"a.counted": {Count: 2}, "a.other": {}, "b.described": {}, "c.unknown": {}},
		Behaviors: plan.Behaviors{"a": {Durations: plan.Durations{Create: 1}}, "b": {Durations: plan.Durations{Create: 7}}},
	}, simulate.Options{}))(t)
	var measured []simulate.Measurement
	for address, duration := range map[string]time.Duration{"a.counted[0]": 10, "a.counted[5]": 30, "a.gone": 500} {
		measured = append(measured, simulate.Measurement{Action: plan.Create, Address: must(plan.ParseAddress(address))(t), Duration: duration})
	}
	measured = append(measured, simulate.Measurement{Action: plan.Delete, Address: must(plan.ParseAddress("c.unknown"))(t), Duration: 9})
	timeline := result.Timeline(simulate.TimelineOptions{Measured: measured})
	// By its address, the median of its block, the median of its type, its behavior, and nothing.
	if got, want := fmt.Sprint(timeline.Spans, timeline.Untimed), "[{0 10} {0 20} {0 30} {0 7} {0 0}] [create c.unknown]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTimelineCountsStepsOrIsAbsent(t *testing.T) {
	timelineOf := func(config plan.Resources) *simulate.Timeline {
		return must(simulate.Change(t.Context(), plan.Input{Config: config}, simulate.Options{}))(t).Timeline(simulate.TimelineOptions{})
	}
	if got := timelineOf(plan.Resources{"a.b": {Count: 21}}); got.Timed || got.Untimed != nil || got.Length != 3 || got.CriticalLength != 1 {
		t.Errorf("21 operations, 10 at a time: %+v", got)
	}
	if got := timelineOf(plan.Resources{"a.a": {DependsOn: []string{"b.b"}}, "b.b": {DependsOn: []string{"a.a"}}}); got != nil {
		t.Errorf("a cycle has the timeline %+v", got)
	}
}

func TestTimelineIsARun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		config, behaviors := plan.Resources{}, plan.Behaviors{}
		for i := range 1 + random.IntN(8) {
			resource := plan.Resource{Count: 1 + random.IntN(3)}
			for j := range i {
				if random.IntN(2) == 0 {
					resource.DependsOn = append(resource.DependsOn, fmt.Sprintf("t%d.x", j))
				}
			}
			name := fmt.Sprint("t", i)
			config[name+".x"] = resource
			behaviors[name] = plan.Behavior{Durations: plan.Durations{Create: time.Duration(1 + random.IntN(9))}}
		}
		result := must(simulate.Change(t.Context(), plan.Input{Config: config, Behaviors: behaviors}, simulate.Options{}))(t)
		g, limit := result.Graph, 1+random.IntN(5)
		timeline := result.Timeline(simulate.TimelineOptions{Parallelism: limit})
		running := func(at simulate.Ticks) int {
			return len(slices.DeleteFunc(slices.Clone(timeline.Spans), func(s simulate.Span) bool { return at < s.Start || at >= s.End }))
		}
		for _, op := range g.Operations() {
			var ready simulate.Ticks
			for _, earlier := range g.Upstream(op) {
				ready = max(ready, timeline.Spans[earlier.ID].End)
			}
			start := timeline.Spans[op.ID].Start
			if start < ready || running(start) > limit {
				t.Fatalf("%s starts too early, in %v", op, timeline.Spans)
			}
			for at := ready; at < start; at++ {
				if running(at) < limit {
					t.Fatalf("%s waits while there is room, in %v", op, timeline.Spans)
				}
			}
		}
		var length simulate.Ticks
		for i, op := range timeline.Critical {
			if length += timeline.Spans[op.ID].End - timeline.Spans[op.ID].Start; i > 0 && !g.WaitsFor(op, timeline.Critical[i-1]) {
				t.Fatalf("no chain: %s", strings.Join(graph.Names(timeline.Critical), ", "))
			}
		}
		if unlimited := result.Timeline(simulate.TimelineOptions{Parallelism: 100}).Length; length != unlimited || timeline.CriticalLength != unlimited {
			t.Fatalf("the critical path takes %d and claims %d, but the apply without a limit takes %d", length, timeline.CriticalLength, unlimited)
		}
	}
}
