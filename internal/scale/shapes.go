// Package scale makes large changes of several shapes, as Go values and as HCL, and holds the benchmarks that use them.
package scale

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/applyorder/applyorder/plan"
)

// A Shape makes the configuration of about n instances, in its old version (1) or its new one (2).
type Shape struct {
	Name string
	Make func(n, version int) Module
	// MaxWithState is the size past which the state would be quadratic, so that the change starts from none. 0 means no such size.
	MaxWithState int
	// RealEngine is set on the shapes that a real engine can apply without any provider.
	RealEngine bool
}

// Shapes returns all shapes.
func Shapes() []Shape {
	return []Shape{
		{Name: "pair", Make: pair, RealEngine: true},
		{Name: "module", Make: repeatedModule, RealEngine: true},
		{Name: "clusters", Make: clusters, RealEngine: true},
		{Name: "chain", Make: chain, MaxWithState: 2000, RealEngine: true},
		{Name: "cycle", Make: cycle},
		{Name: "providers", Make: providers},
	}
}

// A Module is a list of blocks.
type Module []Block

// A Block is a resource, a provider configuration or a module call.
type Block struct {
	Address  string
	Count    int
	Uses     []string // references
	Version  int      // another one forces a replacement
	Flag     bool     // create_before_destroy
	Provider string
	Module   Module
}

func data(format string, args ...any) string { return "terraform_data." + fmt.Sprintf(format, args...) }

// pair is two counted resources, both replaced, between which the engine draws N x M edges.
func pair(n, version int) Module {
	return Module{
		{Address: data("disk"), Count: n / 2, Version: version},
		{Address: data("server"), Count: n / 2, Version: version, Uses: []string{data("disk[count.index].id")}},
	}
}

// cluster is eight blocks with random references, of which about half are replaced.
func cluster(random *rand.Rand, prefix, root string, version int) (m Module) {
	for i := range 8 {
		b := Block{Address: data("%s%d", prefix, i), Version: 1, Uses: []string{root}, Flag: i == 2}
		if i > 0 {
			b.Uses = []string{data("%s%d.id", prefix, random.IntN(i))}
		}
		if random.IntN(2) == 0 {
			b.Version = version
		}
		m = append(m, b)
	}
	return m
}

func repeatedModule(n, version int) Module {
	inner := cluster(rand.New(rand.NewPCG(3, 4)), "part", "var.input", version)
	return Module{{Address: data("base")}, {Address: "module.site", Count: n / 8, Uses: []string{data("base.id")}, Module: inner}}
}

// clusters has a block of its own for each instance.
func clusters(n, version int) Module {
	random, m := rand.New(rand.NewPCG(5, 6)), Module{{Address: data("base")}}
	for c := range n / 8 {
		m = append(m, cluster(random, fmt.Sprintf("c%d_", c), data("base.id"), version)...)
	}
	return m
}

func chain(n, version int) Module {
	m := make(Module, n)
	for i := range m {
		if m[i] = (Block{Address: data("link%d", i)}); i%4 == 0 {
			m[i].Version = version
		}
		if i > 0 {
			m[i].Uses = []string{data("link%d.id", i-1)}
		}
	}
	return m
}

// cycle is one loop through every block.
func cycle(n, version int) Module {
	if version == 1 {
		return nil
	}
	m := chain(n, version)
	m[0].Uses = []string{data("link%d.id", n-1)}
	return m
}

// providers configures a provider from each of many servers, and replaces the servers with their tenants.
func providers(n, version int) (m Module) {
	for i := range n / 10 {
		provider := fmt.Sprintf("remote.p%d", i)
		m = append(m, Block{Address: data("server%d", i), Version: version},
			Block{Address: "provider." + provider, Uses: []string{data("server%d.id", i)}},
			Block{Address: fmt.Sprintf("remote_tenant.t%d", i), Count: 9, Version: version, Provider: provider})
	}
	return m
}

// Behaviors describes the types that the shapes use besides terraform_data.
func Behaviors() plan.Behaviors {
	return plan.Behaviors{"remote_tenant": {ReplaceOn: []string{"triggers_replace"}}}
}

// Resources returns the module as Go values.
func (m Module) Resources() plan.Resources {
	resources := make(plan.Resources, len(m))
	for _, b := range m {
		uses := make([]plan.Ref, len(b.Uses))
		for i, use := range b.Uses {
			uses[i] = plan.Ref(use)
		}
		r := plan.Resource{Attrs: plan.Attrs{"input": uses}, CreateBeforeDestroy: b.Flag, Provider: b.Provider}
		if b.Count > 0 {
			r.Count = b.Count
		}
		if b.Module != nil {
			r.Module = b.Module.Resources()
		} else {
			r.Attrs["triggers_replace"] = b.Version
		}
		resources[b.Address] = r
	}
	return resources
}

// Files returns the module as HCL, by file name.
func (m Module) Files() map[string][]byte {
	files := map[string][]byte{}
	var main []byte
	line := func(format string, args ...any) { main = append(fmt.Appendf(main, format, args...), '\n') }
	for _, b := range m {
		switch names := strings.Split(b.Address, "."); names[0] {
		case "module":
			line("module %q {\n  source = \"./%[1]s\"", names[1])
			files[names[1]+"/main.tf"] = append(b.Module.Files()["main.tf"], "variable \"input\" {}\n"...)
		case "provider":
			line("provider %q {\n  alias = %q", names[1], names[2])
		default:
			line("resource %q %q {\n  triggers_replace = %d", names[0], names[1], b.Version)
		}
		line("  input = [%s]", strings.Join(b.Uses, ", "))
		if b.Count > 0 {
			line("  count = %d", b.Count)
		}
		if b.Provider != "" {
			line("  provider = %s", b.Provider)
		}
		if b.Flag {
			line("  lifecycle {\n    create_before_destroy = true\n  }")
		}
		line("}")
	}
	files["main.tf"] = main
	return files
}
