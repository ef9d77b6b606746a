// Package config reads HCL: configurations, variable files and behavior files.
//
// It needs no provider schema. Every expression that it returns is a tree of [hclsyntax] nodes,
// whichever syntax the file had.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/applyorder/applyorder/plan"
)

// Options say how a configuration is read. The zero value reads it as Terraform does.
type Options struct {
	// Engine selects the language. OpenTofu adds .tofu files, enabled and for_each on providers.
	Engine plan.Engine
	// ModuleDirs gives the folder in the file system of each module by its key: "" for the root,
	// then "a" and "a.b". When it is set, source arguments are not followed.
	ModuleDirs map[string]string
	// DisplayDirs gives, by the same keys, the folder as its user knows it: relative to the root
	// module, such as "../shared". File names and path.module use it, and modules that agree on it
	// are read once. The default is the module's folder relative to that of the root.
	DisplayDirs map[string]string
	// CopyOf is, for [LoadDir], the folder of which this one is another version. abspath then gives what it
	// gives there, so that where a copy lies does not look like a change.
	CopyOf string
	// SkipFunctions leaves Config.Functions empty, for callers that evaluate nothing.
	SkipFunctions bool
}

// Load reads the root module in the folder dir of fsys, and every module that it calls. Faults in
// the source are returned as a [*plan.SourceError]. File functions read from fsys when they are evaluated.
func Load(fsys fs.FS, dir string, opts Options) (*plan.Config, error) {
	if fsys == nil {
		return nil, errors.New("there is no file system to read from")
	}
	return (&loader{fsys: fsys, root: dir, opts: opts}).load()
}

// LoadDir is [Load] for a folder on disk. Modules and files may lie outside it.
func LoadDir(path string, opts Options) (*plan.Config, error) {
	path, err := realPath(path)
	if err != nil {
		return nil, err
	}
	volume := filepath.VolumeName(path) + string(filepath.Separator)
	root, err := filepath.Rel(volume, path)
	if err != nil {
		return nil, err
	}
	l := &loader{fsys: os.DirFS(volume), mount: filepath.ToSlash(volume), root: filepath.ToSlash(root), opts: opts}
	if opts.CopyOf != "" {
		original, err := realPath(opts.CopyOf)
		if err != nil {
			return nil, err
		}
		// In two checkouts, the copy reaches as far up as the names agree.
		for path != original && filepath.Base(path) == filepath.Base(original) && filepath.Dir(path) != path {
			path, original = filepath.Dir(path), filepath.Dir(original)
		}
		l.copy, l.original = asTree(path), asTree(original)
	}
	return l.load()
}

// realPath follows links: the engine runs inside the folder, so ".." is the parent of what a link points to.
func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func asTree(path string) string { return strings.TrimSuffix(filepath.ToSlash(path), "/") + "/" }

// Parse reads a configuration that consists of one file, main.tf.
func Parse(src string) (*plan.Config, error) {
	return Load(fstest.MapFS{"main.tf": {Data: []byte(src)}}, ".", Options{})
}
