// Package marks holds the cty marks that readers, functions and the planner share.
package marks

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

type sensitive struct{}

// Sensitive marks a value that must never be printed.
var Sensitive = sensitive{}

type ephemeral struct{}

// Ephemeral marks a value that must never be printed either. Unlike Sensitive, the state does not record it.
var Ephemeral = ephemeral{}

// IsSecret reports whether any part of a value is sensitive or ephemeral.
func IsSecret(v cty.Value) bool { return v.HasMarkDeep(Sensitive) || v.HasMarkDeep(Ephemeral) }

// Unread marks a value that the real engine would know while planning but that cannot be had
// offline. It holds the name of the value's source, such as "data.aws_ami.base.id".
type Unread string

// Block returns what comes before the attribute's name: "data.aws_ami.base".
func (u Unread) Block() string { return string(u[:max(strings.LastIndexByte(string(u), '.'), 0)]) }
