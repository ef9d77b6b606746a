package funcs

import (
	"fmt"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/hclscan"
)

// yamlDecode limits nesting, and what aliases expand to. The library's own function walks the
// expansion before a caller could stop it.
func yamlDecode(args []cty.Value) (cty.Value, error) {
	src := args[0].AsString()
	if yamlNesting(src) > hclscan.MaxNesting {
		return cty.NilVal, fmt.Errorf("the document nests more than %d deep", hclscan.MaxNesting)
	}
	v, err := yaml.Standard.Unmarshal([]byte(src), cty.DynamicPseudoType)
	if err != nil {
		return cty.NilVal, err
	}
	n := 0.0
	return v, cty.Walk(v, func(cty.Path, cty.Value) (bool, error) {
		n++
		return true, checkElements(n)
	})
}

// yamlNesting estimates the depth that costs no indentation: brackets, and "- - -" within a line.
func yamlNesting(src string) (deepest int) {
	brackets, indicators := 0, 0
	for i := range len(src) {
		switch src[i] {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets = max(brackets-1, 0)
		case '-', '?':
			if i+1 < len(src) && src[i+1] == ' ' {
				indicators++
			}
		case '\n':
			indicators = 0
		}
		deepest = max(deepest, brackets+indicators)
	}
	return deepest
}
