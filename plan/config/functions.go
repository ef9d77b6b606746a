package config

import (
	"github.com/zclconf/go-cty/cty/function"

	"github.com/applyorder/applyorder/internal/funcs"
	"github.com/applyorder/applyorder/plan"
)

// Functions returns Terraform's functions, other than those that read files, for expressions in Go
// values. The map is the caller's own.
func Functions() map[string]function.Function { return funcs.Pure() }

func (l *loader) functions() map[string]function.Function {
	table := funcs.Pure()
	funcs.AddFiles(table, funcs.Files{FS: l.fsys, Root: l.root, Mount: l.mount, Copy: l.copy, Original: l.original})
	if l.opts.Engine == plan.OpenTofu {
		funcs.AddOpenTofu(table)
	}
	for _, f := range l.folders {
		funcs.AddProviders(table, f.providerFunctions)
	}
	return table
}
