package config

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/applyorder/applyorder/plan"
)

const maxDiagnostics = 100

// problems collects diagnostics.
type problems struct{ diags hcl.Diagnostics }

func (p *problems) errorf(at hcl.Range, summary, detail string, args ...any) {
	d := &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf(detail, args...)}
	if at.Filename != "" {
		d.Subject = &at
	}
	p.diags = append(p.diags, d)
}

// ok keeps the diagnostics, and reports whether they are free of errors.
func (p *problems) ok(diags hcl.Diagnostics) bool {
	p.diags = append(p.diags, diags...)
	return !diags.HasErrors()
}

func (p *problems) failed() bool { return p.diags.HasErrors() }

// err returns nil or a *plan.SourceError. Sorting hides the order of maps and goroutines.
func (p *problems) err(files map[string]*hcl.File) error {
	if !p.failed() {
		return nil
	}
	slices.SortStableFunc(p.diags, func(a, b *hcl.Diagnostic) int {
		if a.Subject == nil && b.Subject == nil {
			return cmp.Compare(a.Detail, b.Detail)
		}
		x, y := cmp.Or(a.Subject, &hcl.Range{}), cmp.Or(b.Subject, &hcl.Range{})
		return cmp.Or(cmp.Compare(x.Filename, y.Filename), cmp.Compare(x.Start.Byte, y.Start.Byte))
	})
	diags := slices.CompactFunc(p.diags, func(a, b *hcl.Diagnostic) bool { return a.Error() == b.Error() })
	return &plan.SourceError{Diagnostics: slices.Clone(diags[:min(len(diags), maxDiagnostics)]), Files: files}
}
