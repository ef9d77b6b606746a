package funcs

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/hclscan"
)

const builtinPrefix = "provider::terraform::"

// AddProviders adds the provider functions of these names. Without the provider, their results are unread.
func AddProviders(table Table, names []string) {
	for _, name := range names {
		if !strings.HasPrefix(name, builtinPrefix) {
			table[name] = guard(defineVariadic(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
				if !cty.TupleVal(args).IsWhollyKnown() {
					return cty.DynamicVal, nil // the engine would not know either
				}
				return unread(cty.DynamicPseudoType, name), nil
			}, raw("args", cty.DynamicPseudoType)))
		}
	}
}

// builtinProvider returns the functions of the provider that is part of the engine.
func builtinProvider() Table {
	value := raw("value", cty.DynamicPseudoType)
	value.AllowMarked = false
	return Table{
		"encode_expr":   define(cty.String, encodeExpr, value),
		"encode_tfvars": define(cty.String, encodeTfvars, notNull(value)),
		"decode_tfvars": define(cty.DynamicPseudoType, decodeTfvars, param("src", cty.String)),
	}
}

func encodeExpr(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.String), nil
	}
	return cty.StringVal(string(hclwrite.TokensForValue(args[0]).Bytes())), nil
}

func encodeTfvars(args []cty.Value) (cty.Value, error) {
	if !args[0].IsWhollyKnown() {
		return cty.UnknownVal(cty.String), nil
	}
	if t := args[0].Type(); !t.IsObjectType() && !t.IsMapType() {
		return cty.NilVal, errors.New("the argument has to be an object")
	}
	file := hclwrite.NewEmptyFile()
	for name, v := range args[0].Elements() {
		if !hclsyntax.ValidIdentifier(name.AsString()) {
			return cty.NilVal, errors.New("every key has to be a valid name of a variable")
		}
		file.Body().SetAttributeValue(name.AsString(), v)
	}
	return cty.StringVal(string(file.Bytes())), nil
}

func decodeTfvars(args []cty.Value) (cty.Value, error) {
	const name = "<decode_tfvars argument>"
	src := []byte(args[0].AsString())
	if diags := hclscan.Check(src, hclscan.File, name, hcl.InitialPos); diags.HasErrors() {
		return cty.NilVal, diags
	}
	file, diags := hclsyntax.ParseConfig(src, name, hcl.InitialPos)
	attributes, more := file.Body.JustAttributes()
	if diags = append(diags, more...); diags.HasErrors() {
		return cty.NilVal, diags
	}
	values := make(map[string]cty.Value, len(attributes))
	for name, a := range attributes {
		if values[name], diags = a.Expr.Value(nil); diags.HasErrors() {
			return cty.NilVal, errors.New("every value has to be a constant")
		}
	}
	return cty.ObjectVal(values), nil
}
