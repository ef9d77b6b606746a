package main

import (
	"bytes"
	"fmt"
	"maps"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/vmihailenco/msgpack/v5"
)

// Values are plain Go values, as MessagePack decodes them: cty would spend most of a run on
// comparing large types. A nested field has at most one element, so a path needs no keys.
type object = map[string]any

// unknown is a value that is known only after apply: the protocol's extension type 0.
type unknown struct{}

func (*unknown) MarshalMsgpack() ([]byte, error) { return []byte{0}, nil }
func (*unknown) UnmarshalMsgpack([]byte) error   { return nil }
func (*unknown) String() string                  { return "(unknown)" }

func init() { msgpack.RegisterExt(0, (*unknown)(nil)) }

func isUnknown(v any) bool {
	_, ok := v.(*unknown)
	return ok
}

func encodeValue(v object) *wireValue {
	data, err := msgpack.Marshal(v)
	if err != nil {
		panic(err) // only what MessagePack can hold is ever put in a value
	}
	return &wireValue{data}
}

func (w wireValue) decode() (v object, err error) {
	decoder := msgpack.NewDecoder(bytes.NewReader(w.Msgpack))
	decoder.UseLooseInterfaceDecoding(true)
	err = decoder.Decode(&v)
	return v, err
}

// same compares values whatever Go types their numbers have.
func same(a, b any) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

// wrap returns the value of a nested field that has one element.
func (f *field) wrap(element object) any {
	switch f.nesting {
	case tfjson.SchemaNestingModeList, tfjson.SchemaNestingModeSet:
		return []any{element}
	case tfjson.SchemaNestingModeMap:
		return object{marker: element}
	}
	return element
}

// unwrap returns the first element of a nested field's value, or nil.
func (f *field) unwrap(v any) object {
	if list, ok := v.([]any); ok && len(list) > 0 {
		v = list[0]
	}
	element, _ := v.(object)
	if f.nesting == tfjson.SchemaNestingModeMap {
		element, _ = element[marker].(object)
	}
	return element
}

// unset returns the value that a field has when the configuration leaves it out.
func (f *field) unset() any {
	if !f.isBlock {
		return nil
	}
	switch f.nesting {
	case tfjson.SchemaNestingModeList, tfjson.SchemaNestingModeSet:
		return []any{}
	case tfjson.SchemaNestingModeMap:
		return object{}
	case tfjson.SchemaNestingModeGroup:
		return f.empty()
	}
	return nil
}

// empty returns an element of a nested field in which nothing is set.
func (f *field) empty() object {
	element := object{}
	for _, inner := range f.fields {
		element[inner.name] = inner.unset()
	}
	return element
}

// get returns the field's value in a resource.
func (f *field) get(resource object) any {
	if f.parent == nil {
		return resource
	}
	outer := f.parent.get(resource)
	if isUnknown(outer) {
		return outer
	}
	return f.parent.unwrap(outer)[f.name]
}

// set returns a copy of a resource in which the field has the value v.
func (f *field) set(resource object, v any) object {
	if f.parent == nil {
		return v.(object)
	}
	element := maps.Clone(f.parent.unwrap(f.parent.get(resource)))
	if element == nil {
		element = f.parent.empty()
	}
	element[f.name] = v
	return f.parent.set(resource, f.parent.wrap(element))
}
