package planfile

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/applyorder/applyorder/plan"
)

func contents(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readBytes(data []byte) (plan.Saved, error) { return read(bytes.NewReader(data), int64(len(data))) }

func mustRead(t testing.TB, data []byte) plan.Saved {
	t.Helper()
	saved, err := readBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}
