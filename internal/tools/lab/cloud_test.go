package lab

import (
	"errors"
	"testing"
)

func TestRefusals(t *testing.T) {
	create := func(c *Cloud, thing Thing) error { _, err := c.Create(thing); return err }
	tests := []struct {
		name string
		do   func(*Cloud) error
		want string
	}{
		{"delete what is held", func(c *Cloud) error { return c.Delete("net") }, InUse},
		{"release first", func(c *Cloud) error { return errors.Join(c.Update(Thing{ID: "host"}), c.Delete("net")) }, ""},
		{"take a used name", func(c *Cloud) error { return create(c, Thing{Name: new("web")}) }, NameTaken},
		{"take a freed name", func(c *Cloud) error { return errors.Join(c.Delete("host"), create(c, Thing{Name: new("web")})) }, ""},
		{"hold what is gone", func(c *Cloud) error { return errors.Join(c.Delete("host"), create(c, Thing{Inside: []string{"host"}})) }, Gone},
		{"hold a foreign id", func(c *Cloud) error { return create(c, Thing{Uses: []string{"elsewhere"}}) }, ""},
		{"flaky, and asked to fail", func(c *Cloud) error { return c.Delete("disk") }, Injected},
		{"flaky in another action", func(c *Cloud) error { return create(c, Thing{Flaky: new(true)}) }, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var c Cloud
			c.Reset([]Thing{{ID: "net"}, {ID: "host", Name: new("web"), Uses: []string{"net"}}, {ID: "disk", Flaky: new(true)}}, []string{"delete"})
			var got Refusal
			if err := test.do(&c); err != nil {
				var ok bool
				if got, ok = ParseRefusal(err.Error()); !ok {
					t.Fatalf("cannot read %q back", err)
				}
			}
			if got.Kind != test.want {
				t.Errorf("got %q, want %q", got.Kind, test.want)
			}
		})
	}
}
