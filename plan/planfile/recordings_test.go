package planfile

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/statefile"
)

var recordings = flag.String("recordings", "../../testdata/reported", "a folder of recordings, each as NAME/STEP")

// A shownChange is a change as terraform show -json gives it.
type shownChange struct {
	Address  string   `json:"address"`
	Deposed  string   `json:"deposed"`
	Previous string   `json:"previous_address"`
	Actions  []string `json:"actions"`
	Reason   string   `json:"action_reason"`
}

func show(c *plan.Change) shownChange {
	return shownChange{c.Address.String(), c.Deposed, c.MovedFrom.String(), strings.Split(c.Action.String(), " then "), map[plan.Reason]string{
		plan.Tainted:           "replace_because_tainted",
		plan.Requested:         "replace_by_request",
		plan.CannotUpdate:      "replace_because_cannot_update",
		plan.Triggered:         "replace_by_triggers",
		plan.BlockGone:         "delete_because_no_resource_config",
		plan.RepetitionChanged: "delete_because_wrong_repetition",
		plan.IndexGone:         "delete_because_count_index",
		plan.KeyGone:           "delete_because_each_key",
		plan.ModuleGone:        "delete_because_no_module",
		plan.NoMoveTarget:      "delete_because_no_move_target",
		plan.ArgumentsUnknown:  "read_because_config_unknown",
		plan.DependencyPending: "read_because_dependency_pending",
		plan.InCheck:           "read_because_check_nested_block",
	}[c.Reason]}
}

func TestRecordings(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(*recordings, "*", "*", "plan.tfplan"))
	if len(paths) == 0 {
		t.Fatal("no recordings")
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		t.Run(strings.TrimPrefix(dir, *recordings), func(t *testing.T) {
			var want struct {
				Engine  string
				Args    []string
				Changes []shownChange
			}
			if err := json.Unmarshal(contents(t, dir, "want.json"), &want); err != nil {
				t.Fatal(err)
			}
			saved := mustRead(t, contents(t, path))
			var got []shownChange
			for _, c := range saved.Changes {
				got = append(got, show(c))
			}
			byObject := cmpopts.SortSlices(func(a, b shownChange) bool { return a.Address+" "+a.Deposed < b.Address+" "+b.Deposed })
			if diff := cmp.Diff(want.Changes, got, byObject, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("changes (-want +got):\n%s", diff)
			}
			name := map[plan.Engine]string{plan.Terraform: "terraform", plan.Terraform15: "terraform-1.5", plan.OpenTofu: "tofu"}[saved.Engine]
			if name != want.Engine {
				t.Errorf("engine = %s, want %s", name, want.Engine)
			}
			checkOptions(t, saved.Options, want.Args)
			checkValues(t, saved)
			checkStored(t, saved, dir)
		})
	}
}

func checkOptions(t *testing.T, got plan.Options, args []string) {
	if (got.Mode == plan.Destroy) != slices.Contains(args, "-destroy") || (got.Mode == plan.RefreshOnly) != slices.Contains(args, "-refresh-only") {
		t.Errorf("mode = %d after %q", got.Mode, args)
	}
	targets := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !strings.HasPrefix(arg, "-target=") })
	if len(got.Targets) != len(targets) {
		t.Errorf("targets = %v after %q", got.Targets, args)
	}
	for flag, addresses := range map[string][]plan.Address{"-target=": got.Targets, "-replace=": got.Replace} {
		for _, a := range addresses {
			if !slices.Contains(args, flag+a.String()) {
				t.Errorf("%s%s is not among %q", flag, a, args)
			}
		}
	}
}

// checkValues holds the two decoders against each other: a change's MessagePack starts from the prior state's JSON.
func checkValues(t *testing.T, saved plan.Saved) {
	for _, c := range saved.Changes {
		for range c.After.All() {
		}
		o := saved.Prior.Object(c.Address, c.Deposed)
		if c.Before == nil || o == nil {
			continue
		}
		for name, value := range o.Values.All() {
			want, _ := value.UnmarkDeep()
			if got, _ := c.Before.Get(name).UnmarkDeep(); !got.RawEquals(want) {
				t.Errorf("%s.%s is %#v before the change, and %#v in the state", c.Address, name, got, want)
			}
		}
	}
}

func checkStored(t *testing.T, saved plan.Saved, dir string) {
	got, err := saved.Stored()
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(filepath.Join(dir, "before.tfstate")) // a first step has none
	want, err := statefile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Objects()) != len(want.Objects()) {
		t.Errorf("the stored state has %d objects, want %d", len(got.Objects()), len(want.Objects()))
	}
}
