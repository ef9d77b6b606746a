package funcs

import (
	"errors"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

func texts() Table {
	str := param("str", cty.String)
	unfinished := str
	unfinished.AllowUnknown = true
	test := func(f func(s, part string) bool) function.Function {
		return define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(f(args[0].AsString(), args[1].AsString())), nil
		}, str, param("substr", cty.String))
	}
	return Table{
		"startswith":  define(cty.Bool, startsWith, unfinished, param("prefix", cty.String)),
		"endswith":    test(strings.HasSuffix),
		"strcontains": test(strings.Contains),
		"replace":     define(cty.String, replace, str, param("substr", cty.String), param("replace", cty.String)),
		"timecmp":     define(cty.Number, compareTimes, param("timestamp_a", cty.String), param("timestamp_b", cty.String)),
		"basename":    textFunc(infallible(path.Base)),
		"dirname":     textFunc(infallible(path.Dir)),
		"pathexpand": define(cty.String, func(args []cty.Value) (cty.Value, error) {
			if strings.HasPrefix(args[0].AsString(), "~") {
				return unread(cty.String, "pathexpand"), nil
			}
			return args[0], nil
		}, param("path", cty.String)),
	}
}

func infallible(f func(string) string) func(string) (string, error) {
	return func(s string) (string, error) { return f(s), nil }
}

// startsWith can often tell from the known start of an unknown string.
func startsWith(args []cty.Value) (cty.Value, error) {
	prefix := args[1].AsString()
	if args[0].IsKnown() {
		return cty.BoolVal(strings.HasPrefix(args[0].AsString(), prefix)), nil
	}
	if start := args[0].Range().StringPrefix(); len(start) >= len(prefix) {
		return cty.BoolVal(strings.HasPrefix(start, prefix)), nil
	}
	return cty.UnknownVal(cty.Bool), nil
}

// replace takes what is between slashes as a regular expression.
func replace(args []cty.Value) (cty.Value, error) {
	text, old, with := args[0].AsString(), args[1].AsString(), args[2].AsString()
	if len(old) < 2 || old[0] != '/' || old[len(old)-1] != '/' {
		if err := checkText(float64(strings.Count(text, old)) * float64(len(with))); err != nil {
			return cty.NilVal, err
		}
		return cty.StringVal(strings.ReplaceAll(text, old, with)), nil
	}
	pattern, err := regexp.Compile(old[1 : len(old)-1])
	if err != nil {
		return cty.NilVal, function.NewArgError(1, err)
	}
	size := 0.0
	pattern.ReplaceAllStringFunc(text, func(match string) string {
		size += float64(len(with)) + float64(strings.Count(with, "$"))*float64(len(match))
		return ""
	})
	if err := checkText(size); err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(pattern.ReplaceAllString(text, with)), nil
}

func compareTimes(args []cty.Value) (cty.Value, error) {
	a, errA := time.Parse(time.RFC3339, args[0].AsString())
	b, errB := time.Parse(time.RFC3339, args[1].AsString())
	return cty.NumberIntVal(int64(a.Compare(b))), errors.Join(errA, errB)
}
