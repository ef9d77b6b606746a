// Package catalog describes the resource types of real providers, so that a configuration can be
// planned and checked without them.
//
// What the folder data holds was learned from the provider programs. What only a service knows,
// such as which deletes it refuses, is in the folder written, and is model-labelled.
package catalog

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"path"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/applyorder/applyorder/plan"
)

// For each provider, data/NAME.gz is a series of gzip members, one for each type. data/NAME.index
// has the provider's version on its first line, then a sorted line "TYPE OFFSET" for each member.
//
//go:embed data written
var files embed.FS

// A Provider is one that the built-in catalog describes.
type Provider struct {
	Name    string // as it starts the names of its types: "aws"
	Version string // of the program that was asked
}

// Providers lists the providers of [Builtin], by name.
func Providers() []Provider {
	var providers []Provider
	for _, index := range must(fs.Glob(files, "data/*.index")) {
		name := strings.TrimSuffix(path.Base(index), ".index")
		providers = append(providers, Provider{name, string(load(name).version)})
	}
	return providers
}

// Builtin returns the embedded catalog. It decodes a type when that is first looked up, and keeps
// it: callers share the lists and maps of a behavior, and must not change them. It is safe for
// concurrent use.
func Builtin() plan.Catalog {
	return &builtin{providers: map[string]providerFiles{}, decoded: plan.Behaviors{}}
}

type builtin struct {
	mu        sync.Mutex
	providers map[string]providerFiles
	decoded   plan.Behaviors

	// These are reused: making them would take longer than decoding a type.
	compressed bufio.Reader
	inflater   gzip.Reader
	inflated   bytes.Buffer
}

func (c *builtin) Behavior(resourceType string) (plan.Behavior, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if behavior, ok := c.decoded[resourceType]; ok {
		return behavior, true
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(resourceType, plan.Data.Prefix()), "_")
	provider, ok := c.providers[name]
	if !ok {
		provider = load(name)
		c.providers[name] = provider
	}
	offset, ok := provider.offset(resourceType)
	if !ok {
		return plan.Behavior{}, false
	}
	behavior := decode(c.inflate(name, offset))
	addWritten(&behavior, section(provider.written, resourceType))
	addPlanning(&behavior, resourceType)
	c.decoded[resourceType] = behavior
	return behavior, true
}

func (c *builtin) inflate(provider string, offset int64) string {
	file := must(files.Open("data/" + provider + ".gz"))
	defer file.Close()
	must(file.(io.Seeker).Seek(offset, io.SeekStart))
	c.compressed.Reset(file)
	check(c.inflater.Reset(&c.compressed))
	c.inflater.Multistream(false)
	c.inflated.Reset()
	must(c.inflated.ReadFrom(&c.inflater))
	return c.inflated.String()
}

// providerFiles holds the uncompressed files of a provider. All are empty for an unknown one.
type providerFiles struct{ version, index, written []byte }

func load(name string) (p providerFiles) {
	// The only error of an embedded file is that it does not exist.
	p.index, _ = files.ReadFile("data/" + name + ".index")
	p.written, _ = files.ReadFile("written/" + name + ".txt")
	p.version, p.index, _ = bytes.Cut(p.index, []byte("\n"))
	return p
}

// offset searches the index as it is: splitting it would take longer than all the look-ups of a run.
func (p providerFiles) offset(resourceType string) (int64, bool) {
	entry := func(i int) (name, offset []byte) {
		line, _, _ := bytes.Cut(p.index[bytes.LastIndexByte(p.index[:i], '\n')+1:], []byte("\n"))
		name, offset, _ = bytes.Cut(line, []byte(" "))
		return name, offset
	}
	i, found := sort.Find(len(p.index), func(i int) int {
		name, _ := entry(i)
		return bytes.Compare([]byte(resourceType), name)
	})
	if !found {
		return 0, false
	}
	_, offset := entry(i)
	return must(strconv.ParseInt(string(offset), 10, 64)), true
}

// check is for errors in the embedded files. No input causes one, and a test decodes every type.
func check(err error) {
	if err != nil {
		panic(fmt.Errorf("catalog: damaged built-in data: %w", err))
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
