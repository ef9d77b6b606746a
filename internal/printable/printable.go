// Package printable keeps text from users' files from acting on a terminal.
package printable

import (
	"strconv"
	"strings"
	"unicode"
)

// Line writes each control or invisible character as a Go escape.
func Line(text string) string { return escape(text, "") }

// Text is like Line, but keeps line breaks and tabs.
func Text(text string) string { return escape(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t") }

func escape(text, keep string) string {
	unsafe := func(r rune) bool { return !unicode.IsGraphic(r) && !strings.ContainsRune(keep, r) }
	if text = strings.ToValidUTF8(text, "\uFFFD"); !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
