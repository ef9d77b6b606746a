package planfile

import (
	"bufio"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// inflaters serve the entries of one archive in turn. Setting one up costs more than a small entry does.
type inflaters struct {
	sync.Mutex
	idle []*inflater
}

type inflater struct {
	io.Reader
	packed *bufio.Reader
	pool   *inflaters
}

func (p *inflaters) open(packed io.Reader) io.ReadCloser {
	p.Lock()
	defer p.Unlock()
	if len(p.idle) == 0 {
		buffered := bufio.NewReader(packed)
		return &inflater{flate.NewReader(buffered), buffered, p}
	}
	i := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	i.packed.Reset(packed)
	_ = i.Reader.(flate.Resetter).Reset(i.packed, nil) // it reads nothing, and so cannot fail
	return i
}

func (i *inflater) Close() error {
	i.pool.Lock()
	defer i.pool.Unlock()
	i.pool.idle = append(i.pool.idle, i)
	return nil
}
