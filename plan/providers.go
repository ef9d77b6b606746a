package plan

import (
	"fmt"
	"strings"

	"github.com/applyorder/applyorder/internal/outline"
)

func (p ProviderAddress) key() outline.Provider {
	return outline.Provider{Module: string(p.Module), Source: p.Source, Alias: p.Alias}
}

// providerSource returns the provider that a local name stands for.
func (m *Module) providerSource(name string) string {
	if source := m.ProviderSources[name]; source != "" {
		return providerSource(source)
	}
	return providerSource(name)
}

// addProvider declares a provider configuration. One that is only implied has no block.
func (l *layout) addProvider(m *moduleNode, local ProviderAddress, block *Provider) int32 {
	address := local
	address.Module = m.address
	part := l.add(m, outline.ProviderConfig, local.String(), decl{source: providerDecl{address, block}})
	if m.providers == nil {
		m.providers = map[ProviderAddress]int32{}
	}
	m.providers[local] = part
	l.Providers[address.key()] = part
	return part
}

type providerDecl struct {
	address ProviderAddress
	block   *Provider
}

// linkProvider finds the provider configuration of a block, through the providers maps of the calls
// above it and through inheritance.
func (l *layout) linkProvider(part int32) {
	b, m := l.decls[part].block, l.decls[part].module
	name := b.Provider.Name
	if name == "" {
		name, _, _ = strings.Cut(b.Type, "_")
	}
	wanted := ProviderAddress{Source: m.providerSource(name), Alias: b.Provider.Alias}
	config, found := m.providers[wanted]
	for ; !found && m.parent != nil; config, found = m.providers[wanted] {
		for _, passed := range m.call.Providers {
			if passed.InChild.Alias == wanted.Alias && m.providerSource(passed.InChild.Name) == wanted.Source {
				wanted = ProviderAddress{Source: m.parent.providerSource(passed.InParent.Name), Alias: passed.InParent.Alias}
				break
			}
		}
		m = m.parent
	}
	if !found {
		if wanted.Alias != "" {
			l.fail(b.Range, "Provider configuration not present", fmt.Sprintf("%s needs %s, which no provider block declares.", l.Parts[part].Name, wanted))
			return
		}
		config = l.addProvider(m, wanted, nil)
	}
	l.decls[part].provider = config
	l.join(part, config, outline.ProvidedBy)
}

// providerOf returns the provider configuration of a block.
func (l *layout) providerOf(part int32) ProviderAddress {
	return l.decls[l.decls[part].provider].source.(providerDecl).address
}
