package catalog

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
)

// planning has the form of the folder written, and explains its own keywords.
//
//go:embed planning.txt
var planning []byte

// addPlanning adds what a provider does while planning that probing it does not show.
func addPlanning(b *plan.Behavior, resourceType string) {
	if strings.HasPrefix(resourceType, "aws_") {
		if slices.Contains(b.Computed, "region") && slices.Contains(b.ReplaceOn, "region") {
			put(&b.Inherited, "region", plan.Inheritance{From: "region"})
		}
		if b.Type.HasAttribute("tags_all") && b.Type.HasAttribute("tags") && !b.Type.HasAttribute("override_provider") {
			put(&b.Inherited, "tags_all", plan.Inheritance{From: "default_tags.tags", Under: "tags"})
		}
	}
	for line := range strings.Lines(section(planning, resourceType)) {
		if !strings.HasPrefix(line, "\t") {
			continue
		}
		switch words := strings.Fields(line); words[0] {
		case "kept":
			b.Computed = append(b.Computed, words[1:]...)
		case "default":
			put(&b.Defaults, words[1], cty.StringVal(words[2]))
		case "same":
			for _, path := range words[2:] {
				put(&b.Same, path, comparison(words[1]))
			}
		default:
			addWritten(b, line)
		}
	}
}

func comparison(name string) func(configured, stored string) bool {
	after := func(normalise func(string) string) func(a, b string) bool {
		return func(a, b string) bool { return normalise(a) == normalise(b) }
	}
	switch name {
	case "case":
		return strings.EqualFold
	case "space":
		return after(strings.TrimSpace)
	case "domain":
		return after(func(s string) string { return strings.ToLower(strings.TrimSuffix(s, ".")) })
	case "protocol":
		return after(protocolNumber)
	case "version":
		return func(configured, stored string) bool { return strings.HasPrefix(stored, configured+".") }
	case "link":
		return func(a, b string) bool { return strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a) }
	}
	panic(fmt.Sprintf("catalog: unknown comparison %q in the built-in data", name))
}

func protocolNumber(name string) string {
	switch strings.ToLower(name) {
	case "all":
		return "-1"
	case "icmp":
		return "1"
	case "tcp":
		return "6"
	case "udp":
		return "17"
	case "icmpv6":
		return "58"
	}
	return name
}
