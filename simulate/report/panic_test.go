package report_test

import (
	"io"
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/simulate"
	"github.com/applyorder/applyorder/simulate/report"
)

type faultyCatalog struct{ broken bool }

func (c *faultyCatalog) Behavior(string) (plan.Behavior, bool) {
	if c.broken {
		panic("broken catalog")
	}
	return plan.Behavior{}, false
}

func TestACatalogsPanicReachesTheCaller(t *testing.T) {
	catalog := &faultyCatalog{}
	result, err := simulate.Change(t.Context(), plan.Input{Config: plan.Resources{"thing.a": {Count: 500}}, Catalog: catalog}, simulate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	catalog.broken = true
	defer func() {
		if got := recover(); got != "broken catalog" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = report.Write(t.Context(), io.Discard, result, report.Options{Format: report.JSON})
}
