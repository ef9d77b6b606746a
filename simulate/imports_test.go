package simulate_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestTheCoreImportsNoFileFormats(t *testing.T) {
	packages := string(must(exec.CommandContext(t.Context(), "go", "list", "-deps", "../plan", "../graph", ".").Output())(t))
	if !strings.Contains(packages, "go-cty/cty\n") {
		t.Fatalf("go list did not list the dependencies:\n%s", packages)
	}
	if heavy := regexp.MustCompile(`(?m)^.*(zip|compress|protobuf|yaml|catalog|terraform-json).*$`).FindAllString(packages, -1); heavy != nil {
		t.Errorf("plan, graph and simulate bring in %q", heavy)
	}
}
