package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A sourceFile is a file of either syntax, as a native syntax tree.
type sourceFile struct {
	problems
	name string
	src  []byte
	body *hclsyntax.Body
}

// parse reads src. A file in JSON syntax needs the shape of its content.
func (f *sourceFile) parse(src []byte, content *shape) {
	f.src, f.body = src, &hclsyntax.Body{}
	if strings.HasSuffix(f.name, ".json") {
		f.parseJSON(content)
		return
	}
	if file, diags := hclsyntax.ParseConfig(src, f.name, hcl.InitialPos); f.ok(diags) {
		f.body = file.Body.(*hclsyntax.Body)
	}
}
