package encoded

import "math"

// packed is MessagePack that has not been read yet. The libraries for it allocate what a length
// claims and recurse without a bound, so they cannot check a file cheaply or safely.
type packed []byte

// An item is a scalar, or the head of an array or a map.
type item struct {
	kind itemKind
	n    uint64 // the bits of a bool or a number; else the length
	body []byte // of a string, a binary or an extension, which starts with its code
}

type itemKind uint8

const (
	invalidItem itemKind = iota
	nilItem
	boolItem
	intItem
	uintItem
	floatItem
	stringItem
	binaryItem
	extensionItem
	arrayItem
	mapItem
)

// next consumes one item. It is invalid if the input ends too soon.
func (p *packed) next() item {
	if len(*p) == 0 {
		return item{}
	}
	code := (*p)[0]
	*p = (*p)[1:]
	switch {
	case code < 0x80 || code >= 0xe0:
		return item{kind: intItem, n: uint64(int8(code))}
	case code < 0x90:
		return item{kind: mapItem, n: uint64(code & 0x0f)}
	case code < 0xa0:
		return item{kind: arrayItem, n: uint64(code & 0x0f)}
	case code < 0xc0:
		return p.body(item{kind: stringItem, n: uint64(code & 0x1f)})
	}
	switch code {
	case 0xc0:
		return item{kind: nilItem}
	case 0xc2, 0xc3:
		return item{kind: boolItem, n: uint64(code & 1)}
	case 0xc4, 0xc5, 0xc6:
		return p.body(p.number(binaryItem, 1<<(code-0xc4)))
	case 0xc7, 0xc8, 0xc9:
		return p.body(p.number(extensionItem, 1<<(code-0xc7)))
	case 0xca:
		it := p.number(floatItem, 4)
		it.n = math.Float64bits(float64(math.Float32frombits(uint32(it.n))))
		return it
	case 0xcb:
		return p.number(floatItem, 8)
	case 0xcc, 0xcd, 0xce, 0xcf:
		return p.number(uintItem, 1<<(code-0xcc))
	case 0xd0, 0xd1, 0xd2, 0xd3:
		width := 1 << (code - 0xd0)
		it, spare := p.number(intItem, width), 64-8*width
		it.n = uint64(int64(it.n<<spare) >> spare)
		return it
	case 0xd4, 0xd5, 0xd6, 0xd7, 0xd8:
		return p.body(item{kind: extensionItem, n: 1 << (code - 0xd4)})
	case 0xd9, 0xda, 0xdb:
		return p.body(p.number(stringItem, 1<<(code-0xd9)))
	case 0xdc, 0xdd:
		return p.number(arrayItem, 2<<(code-0xdc))
	case 0xde, 0xdf:
		return p.number(mapItem, 2<<(code-0xde))
	}
	return item{}
}

// skipShortString passes over the commonest item at a fraction of the cost of next.
func (p *packed) skipShortString() bool {
	if len(*p) == 0 || (*p)[0]&0xe0 != 0xa0 || int((*p)[0]&0x1f) >= len(*p) {
		return false
	}
	*p = (*p)[1+(*p)[0]&0x1f:]
	return true
}

func (p *packed) number(kind itemKind, width int) item {
	if len(*p) < width {
		return item{}
	}
	it := item{kind: kind}
	for _, b := range (*p)[:width] {
		it.n = it.n<<8 | uint64(b)
	}
	*p = (*p)[width:]
	return it
}

func (p *packed) body(it item) item {
	if it.kind == extensionItem {
		it.n++
	}
	if uint64(len(*p)) < it.n {
		return item{}
	}
	it.body, *p = (*p)[:it.n], (*p)[it.n:]
	return it
}
