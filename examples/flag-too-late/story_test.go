package flagtoolate_test

import (
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/catalog"
	"github.com/applyorder/applyorder/simulate/ordertest"
)

const backend, urlMap = "google_compute_backend_service.site", "google_compute_url_map.site"

func site(backends int, flag bool) plan.Resources {
	return plan.Resources{
		backend: {Count: backends, Attrs: plan.Attrs{"name": plan.Expr(`"site-${count.index}"`)}, CreateBeforeDestroy: flag},
		urlMap: {Attrs: plan.Attrs{"path_matcher": []plan.Attrs{{
			"path_rule": plan.Expr("[for id in " + backend + "[*].id : { service = id }]"),
		}}}},
	}
}

func TestFlagTooLate(t *testing.T) {
	ordertest.Run(t, []ordertest.Case{{
		Name:    "a backend is dropped",
		Catalog: catalog.Builtin(),
		Steps: []ordertest.Step{
			{Config: site(3, false)},
			{
				Name: "with the flag in the same change", Config: site(2, true),
				Waves:    [][]string{{"delete " + backend + "[2]"}, {"update " + urlMap}},
				Findings: []string{"in_use: delete " + backend + "[2]"},
				Notes:    []string{"flag_not_stored"},
			},
			{Name: "store the flag", Config: site(3, true), RefreshOnly: true, Notes: []string{"flag_differs"}},
			{Config: site(2, true), Waves: [][]string{{"update " + urlMap}, {"delete " + backend + "[2]"}}},
		},
	}})
}
