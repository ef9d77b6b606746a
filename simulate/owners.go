package simulate

import (
	"iter"
	"slices"
	"strings"

	"github.com/applyorder/applyorder/internal/standin"
	"github.com/applyorder/applyorder/plan"
)

// identifying are the attributes by which one object names another.
var identifying = []string{"id", "arn", "self_link", "name", managedGroup}

// managedGroup is how Google's backends name a group manager. In any other type, it names another object.
const managedGroup = "instance_group"

// A holdIndex finds the objects that a string names, for the strings that name a deleted one.
type holdIndex struct {
	*world
	owners map[string][]owner
	// simulated has, by origin, the objects that a simulated apply made. Their stand-ins need no entry in owners.
	simulated map[string]*thing
	crowds    map[string]*crowd
	sorted    map[sharedList][]plan.BlockAddress
	// newNames has the type and the name of each object that the plan makes.
	newNames map[[2]string]bool
}

type owner struct {
	*thing
	// plain is set for a name that people chose, which objects of other types may have too.
	plain bool
}

func (w *world) indexDeleted() *holdIndex {
	x := &holdIndex{world: w, owners: map[string][]owner{}, crowds: map[string]*crowd{}, sorted: map[sharedList][]plan.BlockAddress{}}
	for _, deleted := range []bool{true, false} {
		for i := range w.things {
			if t := &w.things[i]; (t.delete != nil) == deleted {
				x.addOwner(t)
			}
		}
	}
	return x
}

func (t *thing) isIdentifiedBy(attribute string) bool {
	return slices.Contains(identifying, attribute) && (attribute != managedGroup || strings.HasSuffix(t.Address.Type(), "instance_group_manager"))
}

func (x *holdIndex) addOwner(t *thing) {
	for attribute, value := range t.Values.All() {
		if !t.isIdentifiedBy(attribute) {
			continue
		}
		id := text(value)
		owners := x.ownersOf(id)
		if id == "" || t.delete == nil && owners == nil || len(owners) > 0 && owners[len(owners)-1].thing == t {
			continue
		}
		if original := x.standsFor(id); owners == nil && original != nil {
			owners = []owner{{thing: original}}
		}
		x.owners[id] = append(owners, owner{t, id == text(t.Values.Get("name"))})
	}
}

// ownersOf returns the objects that have a string as an id or a name, or nil if the plan deletes none of them.
func (x *holdIndex) ownersOf(id string) []owner {
	if owners := x.owners[id]; owners != nil {
		return owners
	}
	if t := x.standsFor(id); t != nil && t.delete != nil {
		return []owner{{thing: t}}
	}
	return nil
}

// standsFor returns the object that a stand-in identifies, or nil.
func (x *holdIndex) standsFor(id string) *thing {
	origin, attribute, ok := standin.Split(id)
	if !ok {
		return nil
	}
	if x.simulated == nil {
		x.simulated = make(map[string]*thing, len(x.things))
		for i := range x.things {
			if own, _, ok := standin.Split(x.things[i].Values.StandIn("")); ok {
				x.simulated[own] = &x.things[i]
			}
		}
	}
	if t := x.simulated[origin]; t != nil && t.isIdentifiedBy(attribute) && t.Values.Get(attribute).IsNull() {
		return t
	}
	return nil
}

// A crowd indexes the many owners of one string, as repeated modules make them.
type crowd struct {
	// byType and byBlock have the positions of the first two owners of each kind in each module instance,
	// or below it. One of two may be the holder itself.
	byType  map[string][]int
	byBlock map[blockIn][]int
}

type blockIn struct {
	module string
	block  plan.BlockAddress
}

// maxScanned is the length up to which a list is searched rather than indexed.
const maxScanned = 16

// enclosing yields a module instance, then each that it lies in, and last the root.
func enclosing(module string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(module) && module != "" {
			module = module[:max(strings.LastIndex(module, ".module."), 0)]
		}
	}
}

func newCrowd(owners []owner) *crowd {
	c := &crowd{map[string][]int{}, map[blockIn][]int{}}
	types := map[[2]string]int{}
	for i, o := range owners {
		block := o.Address.Block()
		for module := range enclosing(o.Address.Module()) {
			kind := [2]string{module, o.Address.Type()}
			if types[kind]++; types[kind] <= 2 {
				c.byType[module] = append(c.byType[module], i)
			}
			if key := (blockIn{module, block}); len(c.byBlock[key]) < 2 {
				c.byBlock[key] = append(c.byBlock[key], i)
			}
		}
	}
	return c
}

// candidates returns the owners of a string, or of very many the nearest of each type and of each dependency.
func (x *holdIndex) candidates(id string, owners []owner, holder plan.Address, self *thing) []owner {
	if len(owners) <= maxScanned {
		return owners
	}
	if x.crowds[id] == nil {
		x.crowds[id] = newCrowd(owners)
	}
	var positions []int
	for module := range enclosing(holder.Module()) {
		positions = append(positions, x.crowds[id].byType[module]...)
		for i := 0; self != nil && i < len(self.Dependencies); i++ {
			positions = append(positions, x.crowds[id].byBlock[blockIn{module, self.Dependencies[i]}]...)
		}
	}
	slices.Sort(positions)
	var nearest []owner
	for _, i := range slices.Compact(positions) {
		nearest = append(nearest, owners[i])
	}
	return nearest
}

// resolve picks the object that a string means, among those that have it as an id or a name.
func (x *holdIndex) resolve(holder plan.Address, self *thing, owners []owner, m match) *thing {
	var best *thing
	var bestScore [3]int
	for _, o := range owners {
		if o.thing == self || isLabel(m.path) {
			continue
		}
		fit := sharedWords(o.Address.Type(), m.path)
		var named bool
		switch {
		case !o.plain:
			named = x.behavior(holder).declared || looksUnique(m.text) || x.dependsOn(self, o.thing)
		case m.enforced:
			named = fit > 0 && (x.behavior(holder).declared || fit > 1) || x.dependsOn(self, o.thing)
		default:
			named = fit > 0 && x.dependsOn(self, o.thing)
		}
		if !named {
			continue
		}
		var score [3]int
		if o.plain {
			// Regions and repeated modules use the same names, each for its own objects.
			score[0], score[2] = fit, nearness(holder, o.Address)
			if self != nil && self.Provider == o.Provider {
				score[1] = 1
			}
		}
		// A sub-resource repeats its parent's id, so of two equal candidates the one upstream is meant.
		if order := slices.Compare(score[:], bestScore[:]); best == nil || order > 0 || order == 0 && x.lists(best.Dependencies, o.Address.Block()) {
			best, bestScore = o.thing, score
		}
	}
	return best
}

// nearness grows with the depth of the innermost module instance that has both, and is greatest within one.
func nearness(a, b plan.Address) int {
	if a.Module() == b.Module() {
		return len(a.Module()) + 1
	}
	for module := range enclosing(a.Module()) {
		if rest, ok := strings.CutPrefix(b.Module(), module); ok && (rest == "" || rest[0] == '.') {
			return len(module)
		}
	}
	return 0
}

// sharedWords counts how many of a type's last words an attribute path has: 2 for aws_db_subnet_group and subnet_group_name.
func sharedWords(resourceType, path string) (n int) {
	for words := resourceType; ; n++ {
		cut := strings.LastIndexByte(words, '_')
		if !strings.Contains(path, strings.TrimSuffix(words[cut+1:], "y")) { // "policy" as in "policies"
			return n
		}
		if cut < 0 {
			return n + 1
		}
		words = words[:cut]
	}
}

// looksUnique reports whether a string can only be an id that a service, or a simulated apply, made.
func looksUnique(id string) bool {
	for _, prefix := range []string{"arn:", "https://", "projects/", "/subscriptions/", standin.Open} {
		if strings.HasPrefix(id, prefix) {
			return true
		}
	}
	tail := id[strings.LastIndexByte(id, '-')+1:]
	return len(tail) >= 8 && len(tail) < len(id) && strings.Trim(tail, "0123456789abcdef") == "" && strings.ContainsAny(tail, "abcdef")
}

// dependsOn looks in the stored state too, since planning can drop a dependency.
func (x *holdIndex) dependsOn(holder, held *thing) bool {
	if holder == nil {
		return false
	}
	if x.lists(holder.Dependencies, held.Address.Block()) {
		return true
	}
	stored, err := x.Plan.Stored()
	if err != nil {
		x.err = err
	}
	o := stored.Object(holder.storedAddress(), holder.Deposed)
	return o != nil && x.lists(o.Dependencies, held.storedAddress().Block())
}

// lists reports whether a block is among dependencies. Objects share long lists, so each is indexed once.
func (x *holdIndex) lists(dependencies []plan.BlockAddress, block plan.BlockAddress) bool {
	if len(dependencies) <= maxScanned {
		return slices.Contains(dependencies, block)
	}
	key := sharedList{&dependencies[0], len(dependencies)}
	if x.sorted[key] == nil {
		if x.sorted[key] = dependencies; !slices.IsSorted(dependencies) {
			x.sorted[key] = slices.Sorted(slices.Values(dependencies))
		}
	}
	_, found := slices.BinarySearch(x.sorted[key], block)
	return found
}

type sharedList struct {
	first  *plan.BlockAddress
	length int
}

func (t *thing) storedAddress() plan.Address {
	if t.change != nil && !t.change.MovedFrom.IsZero() {
		return t.change.MovedFrom
	}
	return t.Address
}
