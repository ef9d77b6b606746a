package catalog

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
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
	if strings.HasPrefix(resourceType, "aws_") && b.Type.HasAttribute("tags_all") && b.Type.HasAttribute("tags") {
		put(&b.Inherited, "tags_all", plan.Inheritance{From: "default_tags.tags", Own: "tags", Unless: "override_provider"})
	}
	for line := range strings.Lines(section(planning, resourceType)) {
		if !strings.HasPrefix(line, "\t") {
			continue
		}
		switch words := strings.Fields(line); words[0] {
		case "kept":
			b.Computed = append(b.Computed, words[1:]...)
			for _, path := range words[1:] {
				delete(b.Defaults, path)
			}
		case "replaces":
			b.InPlace = slices.DeleteFunc(b.InPlace, func(path string) bool { return slices.Contains(words[1:], path) })
			b.ReplaceOn = append(b.ReplaceOn, words[1:]...)
		case "updates":
			b.InPlace = append(b.InPlace, words[1:]...)
		case "recomputed":
			for _, path := range words[1:] {
				put(&b.Recomputed, path, nil)
			}
		case "follows":
			put(&b.Recomputed, words[1], b.Recomputed[words[2]])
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
	case "containers":
		return after(canonicalContainers)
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

// canonicalContainers rewrites the container definitions of ECS without what the service fills in.
func canonicalContainers(text string) string {
	var containers []any
	if json.Unmarshal([]byte(text), &containers) != nil {
		return text
	}
	return string(must(json.Marshal(withoutContainerDefaults(containers))))
}

func withoutContainerDefaults(v any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = withoutContainerDefaults(v[i])
		}
		// Containers, variables and secrets are sorted by name. Other lists keep their order.
		name := func(element any) string {
			object, _ := element.(map[string]any)
			return fmt.Sprint(object["name"])
		}
		slices.SortStableFunc(v, func(a, b any) int { return strings.Compare(name(a), name(b)) })
	case map[string]any:
		port := fmt.Sprint(v["containerPort"])
		maps.DeleteFunc(v, func(key string, member any) bool {
			text := string(must(json.Marshal(withoutContainerDefaults(member))))
			return slices.Contains([]string{"null", "[]", "{}", "0"}, text) ||
				slices.Contains([]string{"essential=true", `protocol="tcp"`, "hostPort=" + port}, key+"="+text)
		})
	}
	return v
}
