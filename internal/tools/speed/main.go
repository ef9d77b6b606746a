//go:build unix

// Command speed times applyorder beside a real engine on the same large changes, as whole processes.
//
//	go run ./speed -bin PATH [-engine terraform] [-n 1000] [-runs 3]
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/applyorder/applyorder/internal/scale"
)

func main() {
	log.SetFlags(0)
	binary := flag.String("bin", "applyorder", "the applyorder `program`")
	engine := flag.String("engine", "terraform", "the real `engine`")
	n := flag.Int("n", 1000, "`instances` of each change")
	runs := flag.Int("runs", 3, "runs of the engine, of which the fastest counts; applyorder gets five times as many")
	flag.Parse()
	for _, program := range []*string{binary, engine} {
		path, err := exec.LookPath(*program)
		if err == nil {
			*program, err = filepath.Abs(path)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%-9s %-14s %18s %18s %7s\n", "shape", "from", "engine", "applyorder", "ratio")
	for _, shape := range scale.Shapes() {
		if !shape.RealEngine {
			continue
		}
		if err := compare(shape, *n, *runs, *engine, *binary); err != nil {
			log.Fatalf("%s: %v", shape.Name, err)
		}
	}
}

func compare(shape scale.Shape, n, runs int, engine, binary string) error {
	dir, err := os.MkdirTemp("", "applyorder-speed")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	f := &folder{dir: dir}
	f.write(shape.Make(n, 1))
	f.time(1, engine, "init")
	f.time(1, engine, "apply", "-auto-approve")
	f.write(shape.Make(n, 2))
	planning := f.time(runs, engine, "plan", "-json", "-out=tf.plan")
	planned := strings.Count(f.output(), `"type":"planned_change"`) + strings.Count(f.output(), `"action":"replace"`)
	graphing := f.time(runs, engine, "graph", "-plan=tf.plan")
	for _, row := range []struct {
		from   string
		engine cost
		args   []string
	}{
		{"saved plan", graphing, []string{"tf.plan"}},
		{"configuration", cost{planning.time + graphing.time, max(planning.bytes, graphing.bytes)}, []string{"-state=terraform.tfstate", "."}},
	} {
		ours := f.time(5*runs, binary, append([]string{"order", "-format=json"}, row.args...)...)
		var report struct{ Operations []struct{} }
		if f.err != nil {
			return f.err
		}
		if err := json.Unmarshal([]byte(f.output()), &report); err != nil || len(report.Operations) != planned {
			return errors.Join(err, fmt.Errorf("the engine planned %d operations, and the report has %d", planned, len(report.Operations)))
		}
		fmt.Printf("%-9s %-14s %18s %18s %6.0fx\n", shape.Name, row.from, row.engine, ours, float64(row.engine.time)/float64(ours.time))
	}
	return nil
}

type cost struct {
	time  time.Duration
	bytes int64
}

func (c cost) String() string { return fmt.Sprintf("%.3f s %4d MB", c.time.Seconds(), c.bytes>>20) }

// A folder runs programs until one fails.
type folder struct {
	dir string
	err error
}

func (f *folder) write(m scale.Module) {
	for name, data := range m.Files() {
		path := filepath.Join(f.dir, name)
		f.err = errors.Join(f.err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
	}
}

// time returns the least time and the most memory of the runs.
func (f *folder) time(runs int, program string, args ...string) (least cost) {
	for i := 0; i < runs && f.err == nil; i++ {
		var out *os.File
		if out, f.err = os.Create(filepath.Join(f.dir, "output")); f.err != nil {
			break
		}
		command := exec.Command(program, args...)
		command.Dir, command.Stdout, command.Stderr = f.dir, out, os.Stderr
		command.Env = append(os.Environ(), "TF_CLI_CONFIG_FILE="+os.DevNull, "CHECKPOINT_DISABLE=1", "TF_INPUT=0")
		start := time.Now()
		err := command.Run()
		if took := time.Since(start); i == 0 || took < least.time {
			least.time = took
		}
		if f.err = errors.Join(err, out.Close()); f.err == nil {
			bytes := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
			if runtime.GOOS != "darwin" {
				bytes <<= 10
			}
			least.bytes = max(least.bytes, bytes)
		}
	}
	return least
}

func (f *folder) output() string {
	data, err := os.ReadFile(filepath.Join(f.dir, "output"))
	f.err = errors.Join(f.err, err)
	return string(data)
}
