package catalog

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/encoding/unicode"

	"github.com/applyorder/applyorder/plan"
)

func TestFromSchemaJSON(t *testing.T) {
	type attributes = map[string]cty.Type
	want := plan.Behaviors{
		"acme_server": {
			Partial: true,
			Type: cty.Object(attributes{
				"id": cty.String, "größe": cty.Number, "password": cty.String,
				"rules":    cty.Set(cty.Object(attributes{"ports": cty.Set(cty.Number)})),
				"owners":   cty.Map(cty.Object(attributes{"token": cty.String})),
				"disk":     cty.Set(cty.Object(attributes{"serial": cty.String, "backup": cty.List(cty.EmptyObject)})),
				"timeouts": cty.Object(attributes{"create": cty.String}),
			}),
			Blocks:    []string{"disk", "disk.backup", "timeouts"},
			Computed:  []string{"disk.serial", "größe", "id", "owners.token"},
			Sensitive: []string{"owners.token", "password"},
			Sets:      []string{"disk", "rules", "rules.ports"},
			WriteOnly: []string{"password"},
		},
		"data.acme_server": {Partial: true, Type: cty.Object(attributes{"extra": cty.DynamicPseudoType}), Computed: []string{"extra"}},
	}
	text := string(must(os.ReadFile("testdata/schemas.json")))
	for name, text := range map[string]string{
		"plain":           text,
		"CRLF and a mark": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":          must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
	} {
		got, err := FromSchemaJSON(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(want, got, cmp.Comparer(cty.Type.Equals)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func schemaWith(block string) string {
	return `{"format_version": "1.0", "provider_schemas": {"p": {"resource_schemas": {"p_thing": {"block": ` + block + `}}}}}`
}

func TestFromSchemaJSONCutsRecursiveBlocks(t *testing.T) {
	block := `{"attributes": {"text": {"type": "string", "computed": true}}}`
	for range 10 {
		block = fmt.Sprintf(`{"block_types": {"and": {"nesting_mode": "list", "block": %s}, "or": {"nesting_mode": "set", "block": %[1]s}}}`, block)
	}
	got, err := FromSchemaJSON(strings.NewReader(schemaWith(block)))
	if err != nil {
		t.Fatal(err)
	}
	want := plan.Behavior{
		Partial: true, Blocks: []string{"and", "or"}, Sets: []string{"or"},
		Type: cty.Object(map[string]cty.Type{"and": cty.DynamicPseudoType, "or": cty.DynamicPseudoType}),
	}
	if diff := cmp.Diff(want, got["p_thing"], cmp.Comparer(cty.Type.Equals)); diff != "" {
		t.Error(diff)
	}
}

func TestFromSchemaJSONErrors(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"", "line 1: unexpected end"},
		{"{\n\n  oops", "line 3: invalid character"},
		{`{"version": 4}`, "format version is missing"},
		{`{"format_version": "1.2", "planned_values": {}}`, "no provider_schemas"},
		{`{"format_version": "1.0", "provider_schemas": {"p": null}}`, `"p" has no schema`},
		{schemaWith(`null`), `"p_thing" has no block`},
		{schemaWith(`{"attributes": {"a": null}}`), `"a" has no type`},
		{schemaWith(`{"attributes": {"a": {"type": "text"}}}`), "invalid primitive type"},
		{schemaWith(`{"attributes": {"a": {"type": ["object", {}, ["b"]]}}}`), "invalid type"},
		{schemaWith(`{"block_types": {"a": {}}}`), `"a" has no block`},
		{schemaWith(`{"block_types": {"a": {"nesting_mode": "heap", "block": {}}}}`), `unknown nesting mode "heap"`},
	} {
		if _, err := FromSchemaJSON(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got the error %v, want %q in it", test.text, err, test.want)
		}
	}
}
