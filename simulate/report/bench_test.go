package report

import (
	"fmt"
	"io"
	"testing"

	"github.com/applyorder/applyorder/internal/scale"
	"github.com/applyorder/applyorder/simulate"
)

// BenchmarkWrite leaves out the search for fixes, which is the same for every format.
func BenchmarkWrite(b *testing.B) {
	for _, shape := range scale.Shapes() {
		for _, n := range []int{20, 2_000, 20_000, 200_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.Name, n), func(b *testing.B) {
				result := ofShape(b, shape, n)
				write := func(name string, options Options) {
					b.Run(name, func(b *testing.B) {
						for options.NoFixes = true; b.Loop(); {
							check(b, Write(b.Context(), io.Discard, result, options))
						}
					})
				}
				for _, format := range allFormats {
					write(string(format), Options{Format: format})
				}
				write("gantt", Options{Format: Mermaid, Timeline: &simulate.TimelineOptions{}})
				b.Run("timeline", func(b *testing.B) {
					for b.Loop() {
						result.Timeline(simulate.TimelineOptions{})
					}
				})
			})
		}
	}
}
