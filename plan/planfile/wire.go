package planfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/applyorder/applyorder/internal/encoded"
)

// A field is one field of a protobuf message. Plans have only numbers and bytes.
type field struct {
	id      protowire.Number
	isBytes bool
	n       uint64 // the number, or the length of the bytes
	content []byte
}

// A wire reads protobuf. It keeps its first error, after which loops end.
type wire struct{ err error }

func (w *wire) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *wire) malformed() { w.fail(damaged("its changes are not valid protobuf")) }

// head reads a field up to its bytes, and returns how much of data that took.
func (w *wire) head(data []byte) (f field, length int) {
	id, kind, tagLength := protowire.ConsumeTag(data)
	if tagLength < 0 || kind != protowire.VarintType && kind != protowire.BytesType {
		w.malformed()
		return field{}, 0
	}
	n, numberLength := protowire.ConsumeVarint(data[tagLength:])
	if numberLength < 0 {
		w.malformed()
		return field{}, 0
	}
	return field{id: id, isBytes: kind == protowire.BytesType, n: n}, tagLength + numberLength
}

// fields yields the fields of the message that a field holds.
func (w *wire) fields(message field) iter.Seq[field] {
	return func(yield func(field) bool) {
		for data := w.bytes(message); len(data) > 0 && w.err == nil; {
			f, length := w.head(data)
			if data = data[length:]; f.isBytes {
				if f.n > uint64(len(data)) {
					w.malformed()
					return
				}
				f.content, data = data[:f.n], data[f.n:]
			}
			if w.err != nil || !yield(f) {
				return
			}
		}
	}
}

// stream yields the fields of the outermost message as it is unpacked, so that junk is refused at its first byte.
func (w *wire) stream(r io.Reader) iter.Seq[field] {
	return func(yield func(field) bool) {
		for in := bufio.NewReader(r); w.err == nil; {
			ahead, err := in.Peek(2 * binary.MaxVarintLen64)
			if err != nil && !errors.Is(err, io.EOF) {
				w.fail(damaged("tfplan: %w", err))
			}
			if len(ahead) == 0 {
				return
			}
			f, length := w.head(ahead)
			_, _ = in.Discard(length) // it is in the buffer
			switch {
			case !f.isBytes:
			case f.n > 2*encoded.MaxSize: // a change has two values
				w.fail(fmt.Errorf("%w: %w", ErrLimit, encoded.ErrSize))
			default:
				f.content = make([]byte, f.n)
				if _, err := io.ReadFull(in, f.content); err != nil {
					w.fail(damaged("tfplan: %w", err))
				}
			}
			if w.err != nil || !yield(f) {
				return
			}
		}
	}
}

func (w *wire) bytes(f field) []byte {
	if !f.isBytes {
		w.malformed()
	}
	return f.content
}

func (w *wire) number(f field) uint64 {
	if f.isBytes {
		w.malformed()
	}
	return f.n
}
