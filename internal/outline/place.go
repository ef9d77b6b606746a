package outline

// A Place says where a change belongs in its plan, which spares its readers a map.
type Place struct {
	// Index is the position of the change among those of the plan.
	Index int32
	// Part is its block or orphan.
	Part int32
}

// Placed lets a change carry its place to the other packages of this module without exporting it.
type Placed struct{ at Place }

func (p *Placed) place() *Place { return &p.at }

// PlaceOf returns the place of a change.
func PlaceOf(change interface{ place() *Place }) *Place { return change.place() }

// PartOf returns the block or the orphan of a change.
func PartOf(change interface{ place() *Place }) int32 { return change.place().Part }
