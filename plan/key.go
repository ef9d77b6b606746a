package plan

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// A Key selects one instance of a repeated resource or module. Its text is that of an address: [0] or ["eu"].
type Key string

// NoKey is the key of what is not repeated.
const NoKey Key = ""

// IndexKey returns the key of an instance made by count.
func IndexKey(index int) Key { return Key("[" + strconv.Itoa(index) + "]") }

// NameKey returns the key of an instance made by for_each.
func NameKey(name string) Key {
	key := append(make([]byte, 0, 64), `["`...)
	for i, r := range name {
		switch escape := strings.IndexRune("\n\r\t\"\\", r); {
		case escape >= 0:
			key = append(key, '\\', `nrt"\`[escape])
		case (r == '$' || r == '%') && strings.HasPrefix(name[i+1:], "{"):
			key = append(key, byte(r), byte(r))
		case unicode.IsPrint(r):
			key = append(key, string(r)...)
		case r <= 0xffff:
			key = fmt.Appendf(key, `\u%04x`, r)
		default:
			key = fmt.Appendf(key, `\U%08x`, r)
		}
	}
	return Key(append(key, `"]`...))
}

// Index returns the number of a key made by count.
func (k Key) Index() (int, bool) {
	if len(k) < 3 || digits(string(k[1:])) != len(k)-2 {
		return 0, false
	}
	index, err := strconv.Atoi(string(k[1 : len(k)-1]))
	return index, err == nil
}

// Name returns the string of a key made by for_each.
func (k Key) Name() (string, bool) {
	if len(k) < 4 || k[1] != '"' || k[len(k)-2] != '"' {
		return "", false
	}
	name := string(k[2 : len(k)-2])
	if !strings.ContainsAny(name, `\{"`) {
		return name, true
	}
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte("x"+k), "", hcl.InitialPos)
	if diags.HasErrors() || len(traversal) != 2 {
		return "", false
	}
	return traversal[1].(hcl.TraverseIndex).Key.AsString(), true
}

// keyOf returns the key that a known number or string stands for, and NoKey for anything else.
func keyOf(v cty.Value) Key {
	switch v, _ = v.Unmark(); {
	case !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		return NameKey(v.AsString())
	case v.Type() == cty.Number:
		if index, accuracy := v.AsBigFloat().Int64(); accuracy == 0 {
			return IndexKey(int(index))
		}
	}
	return NoKey
}

func (k Key) value() cty.Value {
	if index, ok := k.Index(); ok {
		return cty.NumberIntVal(int64(index))
	}
	name, _ := k.Name()
	return cty.StringVal(name)
}

// TraversalText returns a traversal as HCL. A key that no address can have is written [?].
func TraversalText(t hcl.Traversal) string {
	var text strings.Builder
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			text.WriteString(step.Name)
		case hcl.TraverseAttr:
			if text.Len() > 0 { // a path in ignore_changes starts with an attribute
				text.WriteByte('.')
			}
			text.WriteString(step.Name)
		case hcl.TraverseIndex:
			text.WriteString(string(cmp.Or(keyOf(step.Key), "[?]")))
		}
	}
	return text.String()
}

// A step is one name of an address, with the key that follows it.
type step struct {
	name string
	key  Key
}

// scanSteps splits a.b["c"].d, and reports whether the text was already in its canonical form. HCL's
// parser would do, but it costs more than planning the instance does.
func scanSteps(text string, steps []step) (_ []step, canonical bool, _ error) {
	canonical = true
	for {
		end := strings.IndexFunc(text, func(r rune) bool {
			return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
		})
		if end < 0 {
			end = len(text)
		}
		if end == 0 || digits(text) > 0 {
			return nil, false, errors.New("expected a name")
		}
		s := step{name: text[:end]}
		if text = text[end:]; strings.HasPrefix(text, "[") {
			written := Key(text[:keyLength(text)])
			var ok bool
			if s.key, ok = canonicalKey(written); !ok {
				return nil, false, errors.New(`a key is a number or a string in double quotes, which a shell needs quoted: 'a.b["key"]'`)
			}
			canonical = canonical && s.key == written
			text = text[len(written):]
		}
		steps = append(steps, s)
		if text == "" {
			return steps, canonical, nil
		}
		if text[0] != '.' {
			return nil, false, fmt.Errorf("unexpected text after %s", s.name)
		}
		text = text[1:]
	}
}

func canonicalKey(written Key) (Key, bool) {
	if index, ok := written.Index(); ok {
		if written[1] == '0' && len(written) > 3 {
			return IndexKey(index), true
		}
		return written, true
	}
	name, ok := written.Name()
	if ok && len(name)+4 == len(written) && !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || r == '"' }) {
		return written, true
	}
	return NameKey(cty.NormalizeString(name)), ok
}

// keyLength returns the length of the key that text starts with, or 0 if it never ends.
func keyLength(text string) int {
	quoted := false
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			quoted = !quoted
		case ']':
			if !quoted {
				return i + 1
			}
		}
	}
	return 0
}

func joinSteps(steps []step) string {
	var text strings.Builder
	for i, s := range steps {
		if i > 0 {
			text.WriteByte('.')
		}
		text.WriteString(s.name)
		text.WriteString(string(s.key))
	}
	return text.String()
}
