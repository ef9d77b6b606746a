package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/applyorder/applyorder/internal/marks"
)

// A simulated apply, and a data source that was never read, have no provider to say what their
// computed attributes are. A string gets a stand-in, which is equal to itself and to nothing else, so
// that it shows changes as the real value would. Anything else is unknown, and marked as unread.

const standInOpen, standInClose = "‹", "›"

// pending marks a value that is unknown until apply; see walk.markPending.
type pending struct{}

func standIn(origin, path string) string { return standInOpen + origin + "/" + path + standInClose }

// Computed is like Get, but for an object that a simulated apply made, it gives the stand-in for a
// string that the provider would have computed, such as "id".
func (v *Values) Computed(name string) cty.Value {
	value := v.Get(name)
	if value.IsNull() && v != nil && v.origin != "" {
		return cty.StringVal(standIn(v.origin, name))
	}
	return value
}

func standInOrigin(s string) (string, bool) {
	s, opens := strings.CutPrefix(s, standInOpen)
	end := strings.LastIndexByte(s, '/')
	if !opens || end < 0 || !strings.HasSuffix(s, standInClose) {
		return "", false
	}
	return s[:end], true
}

// readOrigin identifies the result of a data source by its arguments, so that equal ones read the same.
func readOrigin(dataType string, provider ProviderAddress, arguments []Attribute) string {
	hash := sha256.New()
	fmt.Fprintln(hash, provider.Alias)
	for _, a := range arguments {
		if value, _ := a.Value.UnmarkDeep(); !value.IsNull() {
			fmt.Fprintf(hash, "%s=%#v;", a.Name, value)
		}
	}
	return "data." + dataType + "#" + hex.EncodeToString(hash.Sum(nil)[:6])
}

// unreadSource returns the first, by name, of the unread values that marks point to.
func unreadSource(valueMarks cty.ValueMarks) (source marks.Unread) {
	for mark := range valueMarks {
		if name, ok := mark.(marks.Unread); ok && (source == "" || name < source) {
			source = name
		}
	}
	return source
}

// markUnknowns marks the unknown parts of a value that are not marked as unread or pending yet.
func markUnknowns(value cty.Value, with cty.ValueMarks) cty.Value {
	marked, _ := cty.Transform(value, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if !v.IsKnown() && !v.HasMark(pending{}) && unreadSource(v.Marks()) == "" {
			v = v.WithMarks(with)
		}
		return v, nil
	})
	return marked
}

// restoreMarks says again why the result of an expression is unknown. HCL drops marks in some cases,
// such as a for expression over an unknown collection.
func restoreMarks(value cty.Value, inputs []cty.Value) cty.Value {
	why := cty.ValueMarks{}
	for _, input := range inputs {
		if !input.IsWhollyKnown() {
			_, inputMarks := input.UnmarkDeep()
			if source := unreadSource(inputMarks); source != "" {
				why[source] = struct{}{}
			}
			if inputMarks.Has(pending{}) {
				why[pending{}] = struct{}{}
			}
		}
	}
	if len(why) == 0 {
		return value
	}
	return markUnknowns(value, why)
}

// offlineSource names a stand-in or an unread value inside a value, or returns "".
func offlineSource(value cty.Value) marks.Unread {
	value, valueMarks := value.UnmarkDeep()
	if source := unreadSource(valueMarks); source != "" {
		return source
	}
	for _, v := range cty.DeepValues(value) {
		if v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
			// Only a whole stand-in is taken apart, since the text around one may be a secret.
			if origin, ok := standInOrigin(v.AsString()); ok && strings.Count(origin, standInOpen) == 0 {
				address, err := ParseAddress(origin[:max(strings.LastIndexByte(origin, '#'), 0)])
				if err == nil {
					path := strings.TrimSuffix(v.AsString()[len(standInOpen+origin+"/"):], standInClose)
					return marks.Unread(string(address.Block()) + "." + path)
				}
			}
			if strings.Contains(v.AsString(), standInOpen) {
				return "a value that a provider computes"
			}
		}
	}
	return ""
}

// resolve replaces what is still unknown after an apply.
func resolve(value cty.Value, origin, path string) cty.Value {
	if value.IsWhollyKnown() {
		return value
	}
	n := 0
	resolved, _ := cty.Transform(value, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if v.IsKnown() || unreadSource(v.Marks()) != "" {
			return v, nil
		}
		if v.Type() != cty.String && v.Type() != cty.DynamicPseudoType {
			return v.Mark(marks.Unread("a value that a provider computes")), nil
		}
		n++
		return cty.StringVal(standIn(origin, fmt.Sprint(path, ".", n))).WithSameMarks(v), nil
	})
	return resolved
}
