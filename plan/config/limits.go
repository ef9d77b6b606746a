package config

// Limits, all far above real use. Input past one is refused with a diagnostic.
const (
	// MaxFileSize is the size in bytes of one source file.
	MaxFileSize = 64 << 20
	// MaxModuleDepth is how deep module calls nest.
	MaxModuleDepth = 64
	// MaxModuleCalls is the number of calls in the whole tree, before count and for_each.
	MaxModuleCalls = 250_000
)
