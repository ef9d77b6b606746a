package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// override merges the blocks of override files into the others. It changes no block that it was given.
func (d *decoder) override(blocks, overrides hclsyntax.Blocks) hclsyntax.Blocks {
	if len(overrides) == 0 {
		return blocks
	}
	blocks, overrides = separate(blocks), separate(overrides)
	index := make(map[declaration]int, len(blocks))
	for i, b := range blocks {
		index[d.overrideKey(b)] = i
	}
	for _, over := range overrides {
		key := d.overrideKey(over)
		i, found := index[key]
		switch {
		case slices.Contains([]string{"moved", "removed", "import", "check"}, over.Type):
			d.errorf(over.DefRange(), "Cannot override "+over.Type+" blocks", "They may appear only in normal files, not in override files.")
		case found:
			d.checkOverride(over)
			blocks[i] = merge(blocks[i], over)
		case over.Type == "terraform" || over.Type == "provider" && key.second == "":
			index[key], blocks = len(blocks), append(blocks, over)
		default:
			d.errorf(over.DefRange(), "Nothing to override", "No normal file of this module declares what this %s block overrides.", over.Type)
		}
	}
	return blocks
}

// separate gives each local value a block of its own, and drops the terraform blocks that require no provider.
func separate(blocks hclsyntax.Blocks) hclsyntax.Blocks {
	var separated hclsyntax.Blocks
	for _, b := range blocks {
		switch {
		case b.Type == "locals" && len(b.Body.Blocks) == 0:
			for name, a := range b.Body.Attributes {
				separated = append(separated, &hclsyntax.Block{Type: b.Type, TypeRange: a.NameRange, Labels: []string{name},
					Body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{name: a}}})
			}
		case b.Type != "terraform" || slices.ContainsFunc(b.Body.Blocks, ofType("required_providers")):
			separated = append(separated, b)
		}
	}
	return separated
}

func ofType(name string) func(*hclsyntax.Block) bool {
	return func(b *hclsyntax.Block) bool { return b.Type == name }
}

func (d *decoder) overrideKey(b *hclsyntax.Block) declaration {
	key := declarationOf(b)
	if b.Type == "provider" {
		key.second = d.text(expression(b.Body, "alias"))
	}
	return key
}

func (d *decoder) checkOverride(over *hclsyntax.Block) {
	if over.Type != "locals" && len(d.list(over.Body, "depends_on")) > 0 {
		d.errorf(over.Body.Attributes["depends_on"].SrcRange, "Unsupported override", "An override file cannot set depends_on.")
	}
	for _, b := range over.Body.Blocks {
		if b.Type == "lifecycle" {
			d.checkOverride(b)
		} else if slices.Contains([]string{"lifecycle precondition", "lifecycle postcondition", "output precondition", "variable validation"}, over.Type+" "+b.Type) {
			d.errorf(b.DefRange(), "Unsupported override", "An override file cannot have %s blocks.", b.Type)
		}
	}
}

// merge replaces arguments by name and nested blocks by type, but merges the blocks of the language itself.
func merge(base, over *hclsyntax.Block) *hclsyntax.Block {
	merged, body := *base, *base.Body
	merged.Body = &body
	body.Attributes = hclsyntax.Attributes{}
	maps.Copy(body.Attributes, base.Body.Attributes)
	replaced := map[string]bool{}
	for name, a := range over.Body.Attributes {
		if !keepsBase(base, a) {
			body.Attributes[name], replaced[name] = a, true
		}
	}
	body.Blocks = slices.Clone(body.Blocks)
	var added hclsyntax.Blocks
	for _, b := range over.Body.Blocks {
		if b.Type == "lifecycle" || b.Type == "required_providers" {
			i := slices.IndexFunc(body.Blocks, ofType(b.Type))
			if i < 0 {
				empty := *b
				empty.Body = &hclsyntax.Body{SrcRange: b.Body.SrcRange}
				i, body.Blocks = len(body.Blocks), append(body.Blocks, &empty)
			}
			body.Blocks[i] = merge(body.Blocks[i], b)
			continue
		}
		added, replaced[nestedType(b)] = append(added, b), true
		delete(body.Attributes, nestedType(b))
	}
	body.Blocks = append(slices.DeleteFunc(body.Blocks, func(b *hclsyntax.Block) bool { return replaced[nestedType(b)] }), added...)
	return &merged
}

// keepsBase reports whether the engines pass over an overriding argument.
func keepsBase(base *hclsyntax.Block, a *hclsyntax.Attribute) bool {
	list, isList := a.Expr.(*hclsyntax.TupleConsExpr)
	empty := isList && len(list.Exprs) == 0
	if base.Type == "lifecycle" {
		return empty || a.Name == "replace_triggered_by" || a.Name == "ignore_changes" && ignoresAll(base.Body)
	}
	return empty && a.Name == "depends_on" && base.Type != "locals"
}
