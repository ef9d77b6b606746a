package config_test

import (
	"errors"
	"testing"

	"github.com/applyorder/applyorder/plan"
	"github.com/applyorder/applyorder/plan/config"
)

func TestAnotherEncodingIsOneFault(t *testing.T) {
	for name, src := range map[string]string{
		"UTF-16":  "\xff\xfea\x00 \x00{\x00}\x00\n\x00",
		"Latin-1": "locals {\n  a = \"caf\xe9\"\n}\n",
	} {
		_, err := config.Parse(src)
		if e, ok := errors.AsType[*plan.SourceError](err); !ok || len(e.Diagnostics) != 1 || e.Diagnostics[0].Summary != "Invalid character encoding" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
