// Package engine holds what differs between engines, as values. The zero Rules are Terraform 1.15's.
package engine

// Rules are one engine's departures from Terraform 1.15. docs/ordering.md describes each.
type Rules struct {
	// MakersStayInModuleInstance: no reference joins makers in different instances of one module.
	MakersStayInModuleInstance bool
	// KeyedMakersSkipBlock: a maker inside a keyed module instance does not wait for its block.
	KeyedMakersSkipBlock bool
	// BlocksWaitForRepetitionOnly: of its references, a block waits only for those in count and for_each.
	BlocksWaitForRepetitionOnly bool
	// PrunesUnusedParts: the parts of the configuration that only a close waits for are dropped.
	PrunesUnusedParts bool
	// WholeModuleMeansClose: a reference to a whole module does not wait for the module's start.
	WholeModuleMeansClose bool
	// KeyedModuleDefersNoRead: a depends_on that names a module instance by its key puts off no read.
	KeyedModuleDefersNoRead bool
	// ReplacementForcesFlag: in an apply, a create-first replacement counts as having create_before_destroy.
	ReplacementForcesFlag bool
	// OnlyInstancesForceFlag: in an apply, a block without a maker forces create_before_destroy on nothing.
	OnlyInstancesForceFlag bool
	// OnlyRefreshStoresFlag: under -refresh=false, planning stores create_before_destroy only along with new dependencies.
	OnlyRefreshStoresFlag bool
	// EphemeralsAreInstances: an ephemeral resource has nodes in the apply graph, and counts as a change.
	EphemeralsAreInstances bool
	// TargetsNoDeposedDependents: a targeted deposed object does not bring those of its dependents into the plan.
	TargetsNoDeposedDependents bool
	// TriggersIgnoreSensitivity: an attribute of which only the sensitivity changes does not fire replace_triggered_by.
	TriggersIgnoreSensitivity bool
	// DestroysImported: a destroy deletes the objects that import blocks name too.
	DestroysImported bool
	// ForgetsStandApart: a forget has no destroy edges, and lies between its module's start and close.
	ForgetsStandApart bool
	// AnyCycleDropsProviderEdges: an edge between providers goes if the graph has a cycle anywhere.
	AnyCycleDropsProviderEdges bool
	// RemovedForgets: a removed block without a lifecycle forgets instead of deleting.
	RemovedForgets bool
	// LastRemovalCounts: of the removed blocks that cover an object, the last decides.
	LastRemovalCounts bool
	// CountMovesModules: adding count to a module call moves it to [0].
	CountMovesModules bool
	// Excludes: the engine has -exclude.
	Excludes bool
}

// OpenTofu returns the rules of OpenTofu 1.11.
func OpenTofu() Rules {
	return Rules{
		MakersStayInModuleInstance: true, KeyedMakersSkipBlock: true, PrunesUnusedParts: true, ForgetsStandApart: true,
		AnyCycleDropsProviderEdges: true, RemovedForgets: true, CountMovesModules: true, Excludes: true,
		WholeModuleMeansClose: true, KeyedModuleDefersNoRead: true, TargetsNoDeposedDependents: true,
		OnlyInstancesForceFlag: true, EphemeralsAreInstances: true, ReplacementForcesFlag: true, TriggersIgnoreSensitivity: true,
		LastRemovalCounts: true,
	}
}

// Terraform15 returns the rules of Terraform 1.5.
func Terraform15() Rules {
	return Rules{
		MakersStayInModuleInstance: true, BlocksWaitForRepetitionOnly: true, PrunesUnusedParts: true, KeyedMakersSkipBlock: true,
		WholeModuleMeansClose: true, OnlyInstancesForceFlag: true, OnlyRefreshStoresFlag: true,
		KeyedModuleDefersNoRead: true, TargetsNoDeposedDependents: true, TriggersIgnoreSensitivity: true, DestroysImported: true,
	}
}
