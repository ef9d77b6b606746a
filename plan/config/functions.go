package config

import (
	"github.com/zclconf/go-cty/cty/function"

	"github.com/applyorder/applyorder/internal/funcs"
)

func (l *loader) functions() map[string]function.Function { return funcs.Blocks() }
