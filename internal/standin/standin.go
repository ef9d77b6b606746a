// Package standin writes and reads the strings that stand in for what a provider would have computed.
package standin

import "strings"

// Open starts every stand-in.
const Open = "‹"

const closing = "›"

// Text returns the stand-in for the attribute at a path, of the object that origin identifies.
func Text(origin, path string) string { return Open + origin + "/" + path + closing }

// Split is the inverse of [Text].
func Split(text string) (origin, path string, ok bool) {
	text, opens := strings.CutPrefix(text, Open)
	text, closes := strings.CutSuffix(text, closing)
	if !opens || !closes {
		return "", "", false
	}
	slash := strings.LastIndexByte(text, '/')
	return text[:max(slash, 0)], text[slash+1:], slash >= 0
}
