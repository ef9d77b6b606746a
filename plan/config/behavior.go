package config

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/plan"
)

var (
	behaviorBlock = &shape{labels: 1, blocks: map[string]*shape{"refresh": plainBody, "durations": plainBody}}
	behaviorFile  = &shape{blocks: map[string]*shape{"resource": behaviorBlock, "data": behaviorBlock}}
)

// ParseBehaviors reads a behavior file, which has a resource or data block for each type. A filename
// that ends in .json selects JSON syntax. Faults are returned as a [*plan.SourceError].
func ParseBehaviors(src []byte, filename string) (plan.Behaviors, error) {
	file := sourceFile{name: filename}
	file.parse(src, behaviorFile)
	d := decoder{problems: file.problems, declared: map[declaration]hcl.Range{}}
	behaviors := plan.Behaviors{}
	if !d.failed() && d.expect(file.body, schema("", "resource:type data:type")) {
		for _, b := range file.body.Blocks {
			d.declareBlock(b)
			mode := plan.Managed
			if b.Type == "data" {
				mode = plan.Data
			}
			behaviors[mode.Prefix()+b.Labels[0]] = d.behavior(b.Body)
		}
	}
	if err := d.err(map[string]*hcl.File{filename: {Body: file.body, Bytes: src}}); err != nil {
		return nil, err
	}
	return behaviors, nil
}

func (p *problems) behavior(body *hclsyntax.Body) plan.Behavior {
	var b plan.Behavior
	lists := map[string]*[]string{
		"computed": &b.Computed, "replace_on": &b.ReplaceOn, "unique": &b.Unique, "unique_within": &b.UniqueWithin,
		"holds": &b.Holds, "sets": &b.Sets, "in_place": &b.InPlace, "in_place_when_unknown": &b.InPlaceWhenUnknown,
		"replace_when_unknown": &b.ReplaceWhenUnknown, "mentions": &b.Mentions, "blocks": &b.Blocks, "sensitive": &b.Sensitive,
		"write_only": &b.WriteOnly,
	}
	if !p.expect(body, schema(strings.Join(slices.Sorted(maps.Keys(lists)), " ")+" partial defaults recomputed", "refresh durations")) {
		return b
	}
	for name, list := range lists {
		*list = p.paths(expression(body, name))
	}
	b.Partial, _ = p.flag(body, "partial")
	b.Defaults = byPath(p, expression(body, "defaults"), func(e hcl.Expression) cty.Value {
		v, diags := e.Value(nil)
		p.ok(diags)
		return v
	})
	b.Recomputed = byPath(p, expression(body, "recomputed"), p.paths)
	if refresh := p.single(body, "refresh"); refresh != nil {
		b.Refresh = plan.Attrs{}
		for _, a := range p.arguments(refresh.Body, reserved{}) {
			b.Refresh[a.Name] = a.Expr
		}
	}
	if block := p.single(body, "durations"); block != nil && p.expect(block.Body, schema("create read update delete", "")) {
		b.Durations = plan.Durations{Create: p.duration(block.Body, "create"), Read: p.duration(block.Body, "read"),
			Update: p.duration(block.Body, "update"), Delete: p.duration(block.Body, "delete")}
	}
	return b
}

// paths reads a list of attribute paths. It returns nil only for a nil expression: an empty list says "none".
func (p *problems) paths(e hcl.Expression) []string {
	if e == nil {
		return nil
	}
	items, diags := hcl.ExprList(e)
	p.ok(diags)
	paths := make([]string, len(items))
	for i, item := range items {
		paths[i] = p.path(item)
	}
	return paths
}

func (p *problems) path(e hcl.Expression) string {
	v, ok := p.constant(e, cty.String)
	if !ok {
		return ""
	}
	for name := range strings.SplitSeq(v.AsString(), ".") {
		if !hclsyntax.ValidIdentifier(name) {
			p.errorf(e.Range(), "Invalid attribute path", `A path is names joined by dots, without keys: "default_action.target_group_arn".`)
		}
	}
	return v.AsString()
}

// byPath reads an object whose keys are attribute paths.
func byPath[V any](p *problems, e hcl.Expression, read func(hcl.Expression) V) map[string]V {
	if e == nil {
		return nil
	}
	pairs, diags := hcl.ExprMap(e)
	p.ok(diags)
	values := make(map[string]V, len(pairs))
	for _, pair := range pairs {
		values[p.path(pair.Key)] = read(pair.Value)
	}
	return values
}

func (p *problems) duration(body *hclsyntax.Body, name string) time.Duration {
	e := expression(body, name)
	v, ok := p.constant(e, cty.String)
	if !ok {
		return 0
	}
	d, err := time.ParseDuration(v.AsString())
	if err != nil || d < 0 {
		p.errorf(e.Range(), "Invalid duration", `A duration is a string such as "45s", "5m" or "1h30m".`)
	}
	return d
}
