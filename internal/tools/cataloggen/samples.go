package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// marker is in every made-up name, so that a planned value that was derived from one can be told from a default.
const marker = "probe"

// A pair is two different values for one attribute.
type pair [2]any

// A format is a kind of string, recognised by an attribute's name or by a provider's complaint.
type format struct {
	name, complaint *regexp.Regexp
	values          pair
}

func newFormat(name, complaint, a, b string) format {
	return format{regexp.MustCompile(name), regexp.MustCompile("(?i)" + complaint), pair{a, b}}
}

const (
	never  = `^\b$`
	policy = `{"Version":"2012-10-17","Statement":[{"Sid":"probe","Effect":"Allow","Resource":"*","Action":"s3:`
)

var formats = []format{
	newFormat(`^region$`, `valid AWS region|region name`, "us-east-1", "us-west-2"),
	newFormat(`(^|_)arns?$`, `\bARN\b`, "arn:aws:iam::123456789012:role/probea", "arn:aws:iam::123456789012:role/probeb"),
	newFormat(`(^|_)policy$|_json$|_document$`, `JSON`, policy+`GetObject"}]}`, policy+`PutObject"}]}`),
	newFormat(`ipv6.*cidr|cidr.*ipv6`, never, "2001:db8:1::/56", "2001:db8:2::/56"),
	newFormat(`cidr`, `CIDR`, "10.1.0.0/16", "10.2.0.0/16"),
	newFormat(never, `IPv6`, "2001:db8::1", "2001:db8::2"),
	newFormat(`(^|_)ips?$|ip_address(es)?$`, `\bIP(v4)?\b`, "10.1.0.10", "10.1.0.11"),
	newFormat(`rfc3339$`, `RFC ?3339`, "2040-01-01T00:00:00Z", "2041-01-01T00:00:00Z"),
	newFormat(`^(create|read|update|delete|default)$`, `duration`, "600s", "1200s"),
	newFormat(`base64`, `base64`, "cHJvYmVh", "cHJvYmVi"),
	newFormat(`account_id$`, `account ID`, "123456789012", "210987654321"),
	newFormat(never, `UUID`, "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"),
	newFormat(never, `\bURL\b|to have a host`, "https://probea.invalid/a", "https://probeb.invalid/b"),
	newFormat(never, `as bool`, "false", "true"),
	newFormat(`_permission$`, never, "0600", "0644"),
	newFormat(`(^|_)version$`, `malformed version|invalid syntax|as int|as float|quantities must match`, "1", "2"),
}

var (
	enumComplaint  = regexp.MustCompile(`(?s)(?:one of:?|[Vv]alid [Vv]alues(?: are)?:)\s*\[(.*?)\]`)
	enumValue      = regexp.MustCompile(`"([^"]*)"|[^\s",]+`)
	rangeComplaint = regexp.MustCompile(`(?:in the range \(|at least \(?|between )(\d+)`)
	complaintKey   = regexp.MustCompile(`expected "?([\w.]+)"? to `)
	listIndex      = regexp.MustCompile(`\.\d+\b|\[\d+\]`)
	needComplaint  = regexp.MustCompile(`(?i)required|must be (specified|set|provided|configured|defined|at least)|must (specify|set|provide)`)
	pathWord       = regexp.MustCompile(`\w+(\.\w+)*`)
)

// samples makes up values for the attributes of one resource type. It holds, by path, those that
// the provider's complaints have corrected.
type samples map[string]pair

// value returns the first or the second value of a field. A nested one gets only what it requires.
func (s samples) value(f *field, which setting) any {
	if f.isLeaf() {
		return s.ofType(f.valueType, f.path, which)
	}
	element := f.empty()
	for _, inner := range f.fields {
		if inner.required {
			element[inner.name] = s.value(inner, which)
		}
	}
	return f.wrap(element)
}

func (s samples) ofType(t cty.Type, path string, which setting) any {
	switch {
	case t == cty.DynamicPseudoType:
		return []any{[]byte(`"string"`), s.ofType(cty.String, path, which)}
	case t.IsListType(), t.IsSetType():
		if element := s.ofType(t.ElementType(), path, which); element != nil {
			return []any{element}
		}
		return nil
	case t.IsMapType():
		return object{marker: s.ofType(t.ElementType(), path, which)}
	case t.IsObjectType():
		element := object{}
		for name, inner := range t.AttributeTypes() {
			element[name] = s.ofType(inner, path+"."+name, which)
		}
		return element
	case t == cty.Bool:
		return which == second
	}
	if corrected, ok := s[path]; ok {
		return corrected[which]
	}
	if t == cty.Number {
		return 1 + int(which)
	}
	name := path[strings.LastIndex(path, ".")+1:]
	for _, f := range formats {
		if f.name.MatchString(name) {
			return f.values[which]
		}
	}
	return marker + "ab"[which:which+1]
}

// correct takes better values from a provider's complaints, and reports whether there were any.
func (s samples) correct(root *field, diagnostics []diagnostic) (corrected bool) {
	for _, d := range diagnostics {
		f := culprit(root, d)
		if d.Severity != "ERROR" || f == nil {
			continue
		}
		if _, done := s[f.path]; done {
			continue
		}
		if values, ok := suggestion(f.valueType, d.text()); ok {
			s[f.path], corrected = values, true
		}
	}
	return corrected
}

// culprit finds the leaf that a diagnostic is about. Its path stops at a set, but the text may go on.
func culprit(root *field, d diagnostic) *field {
	f := root.find(d.Attribute.dotted())
	if key := complaintKey.FindStringSubmatch(d.text()); key != nil && f != nil && !f.isLeaf() {
		path := listIndex.ReplaceAllString(key[1], "")
		f = f.find(strings.TrimPrefix(path, f.path+"."))
	}
	if f == nil || !f.isLeaf() {
		return nil
	}
	return f
}

func suggestion(t cty.Type, complaint string) (pair, bool) {
	for t.IsCollectionType() {
		t = t.ElementType()
	}
	if list := enumComplaint.FindStringSubmatch(complaint); list != nil {
		return enumPair(t, list[1])
	}
	if low := rangeComplaint.FindStringSubmatch(complaint); low != nil && t == cty.Number {
		n, err := strconv.Atoi(low[1])
		n = max(n, 1) // the older SDK takes zero for unset
		return pair{n, n + 1}, err == nil
	}
	for _, f := range formats {
		if t == cty.String && f.complaint.MatchString(complaint) {
			return f.values, true
		}
	}
	return pair{}, false
}

// enumPair picks two of the listed values. Where only one is valid, the second is null.
func enumPair(t cty.Type, list string) (values pair, ok bool) {
	var words []string
	for _, match := range enumValue.FindAllString(list, -1) {
		if word := strings.Trim(match, `"`); word != "" && word != "0" && !strings.HasSuffix(word, "UNSPECIFIED") {
			words = append(words, word)
		}
	}
	slices.Sort(words) // some providers list them in the order of a map
	words = slices.Compact(words)
	for i, word := range words[:min(2, len(words))] {
		values[i] = word
		if t == cty.Number {
			n, err := strconv.Atoi(word)
			if err != nil {
				return pair{}, false
			}
			values[i] = n
		}
	}
	return values, len(words) > 0 && (t == cty.String || t == cty.Number)
}

// requireNamed makes the first optional field of a block that a complaint asks for a required one.
func (f *field) requireNamed(complaint string) bool {
	if !needComplaint.MatchString(complaint) {
		return false
	}
	for _, word := range pathWord.FindAllString(listIndex.ReplaceAllString(complaint, ""), -1) {
		named := f.find(strings.TrimPrefix(word, f.path+"."))
		if named != nil && named.settable && !named.required {
			named.required = true
			return true
		}
	}
	return false
}
