package suggest

import "testing"

func TestSentence(t *testing.T) {
	candidates := []string{"order", "server.web", "server.webs", "module.storage.disk.data", "größe.东京"}
	for typed, want := range map[string]string{
		"odrer":        "order",
		"server.we":    "server.web",
		"server.websx": "server.webs",
		"disk.data":    "module.storage.disk.data",
		"große.东京":     "größe.东京",
		"network.main": "",
		"":             "",
	} {
		if want != "" {
			want = " Did you mean " + want + "?"
		}
		if got := Sentence(typed, candidates); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
