package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/filekind"
	"github.com/applyorder/applyorder/plan"
)

// maxNested is how many attributes a top-level block may hold, at any depth, and still be described.
// Providers unroll recursive schemas, such as a firewall's rules, into many thousands.
const maxNested = 1500

// FromSchemaJSON reads the output of `terraform providers schema -json`. The behaviors are Partial,
// and have what a schema says: Type, Blocks, Computed, Sensitive, Sets and WriteOnly.
//
// A top-level block with more than 1,500 attributes in it has the type [cty.DynamicPseudoType].
// Where two providers have a type of the same name, the one whose address sorts first is used.
func FromSchemaJSON(r io.Reader) (plan.Behaviors, error) {
	text, err := io.ReadAll(filekind.Text(r))
	if err != nil {
		return nil, fmt.Errorf("reading provider schemas: %w", err)
	}
	schemas, err := parseSchemas(text)
	if err != nil {
		return nil, fmt.Errorf("not the output of `terraform providers schema -json`: %w", err)
	}
	behaviors := plan.Behaviors{}
	for _, address := range slices.Sorted(maps.Keys(schemas.Schemas)) {
		provider := schemas.Schemas[address]
		if provider == nil {
			return nil, fmt.Errorf("provider %q has no schema", address)
		}
		err := errors.Join(
			addSchemas(behaviors, plan.Managed, provider.ResourceSchemas),
			addSchemas(behaviors, plan.Data, provider.DataSourceSchemas))
		if err != nil {
			return nil, fmt.Errorf("provider %q: %w", address, err)
		}
	}
	return behaviors, nil
}

func parseSchemas(text []byte) (schemas tfjson.ProviderSchemas, err error) {
	defer func() {
		// cty panics on some malformed types, such as an object whose optional attribute does not exist.
		if r := recover(); r != nil {
			err = fmt.Errorf("invalid type: %v", r)
		}
	}()
	err = json.Unmarshal(text, &schemas)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return schemas, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if err == nil && schemas.Schemas == nil {
		err = errors.New("it has no provider_schemas")
	}
	return schemas, err
}

func addSchemas(behaviors plan.Behaviors, mode plan.ResourceMode, schemas map[string]*tfjson.Schema) error {
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		key := mode.Prefix() + name
		if _, taken := behaviors[key]; taken {
			continue
		}
		if schemas[name] == nil || schemas[name].Block == nil {
			return fmt.Errorf("%q has no block", key)
		}
		d := describer{Behavior: plan.Behavior{Partial: true}}
		d.Type = d.block("", schemas[name].Block)
		if d.err != nil {
			return fmt.Errorf("%q: %w", key, d.err)
		}
		for _, list := range [][]string{d.Blocks, d.Computed, d.Sensitive, d.Sets, d.WriteOnly} {
			slices.Sort(list)
		}
		behaviors[key] = d.Behavior
	}
	return nil
}

// A describer fills the lists of a behavior while it works out the type. A prefix is empty, or a path and a dot.
type describer struct {
	plan.Behavior
	err error
}

func (d *describer) block(prefix string, block *tfjson.SchemaBlock) cty.Type {
	types := map[string]cty.Type{}
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		types[name] = d.attribute(prefix+name, block.Attributes[name])
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		path, nested := prefix+name, block.NestedBlocks[name]
		d.Blocks = append(d.Blocks, path)
		switch {
		case nested == nil || nested.Block == nil:
			types[name] = d.fail(path, "has no block")
		case prefix == "" && size(nested.Block) > maxNested:
			d.nest(path, nested.NestingMode, cty.DynamicPseudoType)
			// The whole block goes: the elements of a cty collection must agree in type, which cut ones would not.
			types[name] = cty.DynamicPseudoType
		default:
			types[name] = d.nest(path, nested.NestingMode, d.block(path+".", nested.Block))
		}
	}
	return cty.Object(types)
}

func (d *describer) attribute(path string, a *tfjson.SchemaAttribute) cty.Type {
	if a == nil || a.AttributeType == cty.NilType && a.AttributeNestedType == nil {
		return d.fail(path, "has no type")
	}
	if a.Computed {
		d.Computed = append(d.Computed, path)
	}
	if a.Sensitive {
		d.Sensitive = append(d.Sensitive, path)
	}
	if a.WriteOnly {
		d.WriteOnly = append(d.WriteOnly, path)
	}
	if nested := a.AttributeNestedType; nested != nil {
		return d.nest(path, nested.NestingMode, d.block(path+".", &tfjson.SchemaBlock{Attributes: nested.Attributes}))
	}
	d.findSets(path, a.AttributeType)
	return a.AttributeType
}

func (d *describer) findSets(path string, t cty.Type) {
	if t.IsSetType() {
		d.Sets = append(d.Sets, path)
	}
	for t.IsCollectionType() {
		t = t.ElementType()
	}
	if t.IsObjectType() {
		for name, inner := range t.AttributeTypes() {
			d.findSets(path+"."+name, inner)
		}
	}
}

func (d *describer) nest(path string, mode tfjson.SchemaNestingMode, element cty.Type) cty.Type {
	switch mode {
	case tfjson.SchemaNestingModeSingle, tfjson.SchemaNestingModeGroup:
		return element
	case tfjson.SchemaNestingModeList:
		return cty.List(element)
	case tfjson.SchemaNestingModeMap:
		return cty.Map(element)
	case tfjson.SchemaNestingModeSet:
		d.Sets = append(d.Sets, path)
		return cty.Set(element)
	}
	return d.fail(path, fmt.Sprintf("has the unknown nesting mode %q", mode))
}

func (d *describer) fail(path, problem string) cty.Type {
	if d.err == nil {
		d.err = fmt.Errorf("%q %s", path, problem)
	}
	return cty.DynamicPseudoType
}

// size counts the attributes and blocks in a block, at any depth.
func size(block *tfjson.SchemaBlock) int {
	n := len(block.Attributes) + len(block.NestedBlocks)
	for _, nested := range block.NestedBlocks {
		if nested != nil && nested.Block != nil {
			n += size(nested.Block)
		}
	}
	return n
}
