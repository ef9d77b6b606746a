package ordertest_test

import (
	"os"
	"strings"
	"testing"

	"github.com/applyorder/applyorder/simulate/ordertest"
)

func TestParseErrors(t *testing.T) {
	for archive, want := range map[string]string{
		"a comment":                                 "the archive has no step",
		"-- main.tf --":                             "main.tf is none of",
		"-- 0/main.tf --":                           "0/main.tf is none of",
		"-- 1/main.tf --\n-- 3/main.tf --":          "before any file of step 2",
		"-- 1/main.tf --\n-- 1/main.tf --":          "1/main.tf twice",
		"-- 1/step.hcl --\n\nwavess = []":           `1/step.hcl:2,1-7: Unsupported argument; An argument named "wavess" is not expected here. Did you mean "waves"?`,
		"-- 1/step.hcl --\nwaves = [\"a.b\"]":       "1/step.hcl:1",
		"-- 1/step.hcl --\nwaves = [":               "1/step.hcl:2",
		"-- case.hcl --\nengine = \"other\"":        "case.hcl: the engines are",
		"-- behavior.hcl --\nresource {}":           "behavior.hcl:1",
		"-- terraform.tfstate --\n{\"version\": 3}": "state",
	} {
		if _, err := ordertest.Parse("", []byte(archive)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want an error with %q, got %v", archive, want, err)
		}
	}
}

func TestExpectationsOfAFileCount(t *testing.T) {
	for _, step := range []string{
		`waves = []`, `no_changes = true`, `before = [["a.a", "a.b"]]`, `unordered = [["a.a", "a.c"]]`, `never_started = ["a.a"]`,
		`cycles = [["a.a"]]`, `findings = ["unstable"]`, `notes = ["kept"]`, `error = "any"`,
	} {
		c, err := ordertest.Parse("", []byte("-- 1/main.tf --\nresource a a {}\nresource a b {}\n-- 1/step.hcl --\n"+step))
		if err != nil {
			t.Fatal(err)
		}
		if results, err := c.Play(t.Context()); err == nil || results[0] == nil {
			t.Errorf("%s: want an unmet expectation, got %v", step, err)
		}
	}
}

func TestFileWithMarkSpacesAndCRLF(t *testing.T) {
	archive, err := os.ReadFile("testdata/notifier.txtar")
	if err != nil {
		t.Fatal(err)
	}
	withoutComment := string(archive[strings.Index(string(archive), "-- behavior.hcl"):])
	c, err := ordertest.Parse("notifier", []byte("\ufeff"+strings.ReplaceAll(withoutComment, "\n", " \r\n")))
	if err != nil {
		t.Fatal(err)
	}
	ordertest.Run(t, []ordertest.Case{c})
}
