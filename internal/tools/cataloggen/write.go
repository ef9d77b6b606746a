package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/applyorder/applyorder/plan"
)

// write saves BASE.gz and BASE.index. Package catalog describes their format.
func write(base, version string, behaviors plan.Behaviors) error {
	var data, index bytes.Buffer
	fmt.Fprintln(&index, version)
	zipper, err := gzip.NewWriterLevel(&data, gzip.BestCompression)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(behaviors)) {
		fmt.Fprintln(&index, name, data.Len())
		b := behaviors[name]
		text, err := appendObject(nil, b, b.Type, "")
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		zipper.Reset(&data)
		_, err = zipper.Write(text)
		if err := errors.Join(err, zipper.Close()); err != nil {
			return err
		}
	}
	return errors.Join(os.WriteFile(base+".gz", data.Bytes(), 0o644), os.WriteFile(base+".index", index.Bytes(), 0o644))
}

func appendObject(text []byte, b plan.Behavior, t cty.Type, parent string) (_ []byte, err error) {
	for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
		path := joinPath(parent, name)
		code, element := typeCode(t.AttributeType(name))
		if element.IsTupleType() {
			return nil, fmt.Errorf("%s is a tuple, which the format lacks", path)
		}
		var defaultJSON []byte
		if v, ok := b.Defaults[path]; ok {
			if defaultJSON, err = ctyjson.Marshal(v, t.AttributeType(name)); err != nil {
				return nil, err
			}
		}
		causes, ok := b.Recomputed[path]
		if ok && len(causes) == 0 {
			causes = []string{"*"}
		}
		line := strings.Join([]string{name, code, flags(b, path), string(defaultJSON), strings.Join(causes, " ")}, "\t")
		text = fmt.Appendf(text, "%s%s\n", strings.Repeat(" ", strings.Count(path, ".")), strings.TrimRight(line, "\t"))
		if element.IsObjectType() {
			if text, err = appendObject(text, b, element, path); err != nil {
				return nil, err
			}
		}
	}
	return text, nil
}

// typeCode returns the code of a type, and the type inside all its collections.
func typeCode(t cty.Type) (string, cty.Type) {
	var code string
	switch {
	case t == cty.String:
		return "s", t
	case t == cty.Number:
		return "n", t
	case t == cty.Bool:
		return "b", t
	case t == cty.DynamicPseudoType:
		return "d", t
	case t.IsListType():
		code = "L"
	case t.IsSetType():
		code = "S"
	case t.IsMapType():
		code = "M"
	default:
		return "o", t
	}
	inner, element := typeCode(t.ElementType())
	return code + inner, element
}

func flags(b plan.Behavior, path string) (letters string) {
	for _, list := range []struct {
		letter string
		paths  []string
	}{
		{"b", b.Blocks}, {"c", b.Computed}, {"h", b.Sensitive}, {"s", b.Sets}, {"w", b.WriteOnly},
		{"r", b.ReplaceOn}, {"i", b.InPlace}, {"R", b.ReplaceWhenUnknown}, {"I", b.InPlaceWhenUnknown},
	} {
		if slices.Contains(list.paths, path) {
			letters += list.letter
		}
	}
	return letters
}
