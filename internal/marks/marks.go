// Package marks holds the cty marks that readers, functions and the planner share.
package marks

import "strings"

type sensitive struct{}

// Sensitive marks a value that must never be printed.
var Sensitive = sensitive{}

// Unread marks a value that the real engine would know while planning but that cannot be had
// offline. It holds the name of the value's source, such as "data.aws_ami.base.id".
type Unread string

// Block returns what comes before the attribute's name: "data.aws_ami.base".
func (u Unread) Block() string { return string(u[:max(strings.LastIndexByte(string(u), '.'), 0)]) }
