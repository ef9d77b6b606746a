package funcs

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// A digest is a hash with the way it is written. Each has a function for strings and one for files.
type digest struct {
	hash   func() hash.Hash
	encode func([]byte) string
}

func digests() map[string]digest {
	return map[string]digest{
		"md5": {md5.New, hex.EncodeToString}, "sha1": {sha1.New, hex.EncodeToString},
		"sha256": {sha256.New, hex.EncodeToString}, "sha512": {sha512.New, hex.EncodeToString},
		"base64sha256": {sha256.New, base64.StdEncoding.EncodeToString}, "base64sha512": {sha512.New, base64.StdEncoding.EncodeToString},
	}
}

func (d digest) of(r io.Reader) (string, error) {
	h := d.hash()
	_, err := io.Copy(h, r)
	return d.encode(h.Sum(nil)), err
}

func encodings() Table {
	str, charset := param("str", cty.String), param("encoding", cty.String)
	table := Table{
		"base64encode":     textFunc(infallible(base64Encode)),
		"base64decode":     textFunc(base64Decode),
		"base64gzip":       textFunc(base64Gzip),
		"urlencode":        textFunc(infallible(url.QueryEscape)),
		"textencodebase64": define(cty.String, withCharset(textEncode), str, charset),
		"textdecodebase64": define(cty.String, withCharset(textDecode), str, charset),
		"yamldecode":       define(cty.DynamicPseudoType, yamlDecode, param("src", cty.String)),
		"uuidv5":           define(cty.String, uuidV5, param("namespace", cty.String), param("name", cty.String)),
		"rsadecrypt":       define(cty.String, rsaDecrypt, param("ciphertext", cty.String), param("privatekey", cty.String)),
	}
	for name, d := range digests() {
		table[name] = textFunc(func(s string) (string, error) { return d.of(strings.NewReader(s)) })
	}
	return table
}

func base64Encode(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func base64Decode(s string) (string, error) { return asText(base64.StdEncoding.DecodeString(s)) }

func asText(data []byte, err error) (string, error) {
	if err == nil && !utf8.Valid(data) {
		err = errors.New("the content is not UTF-8 text")
	}
	return string(data), err
}

func base64Gzip(s string) (string, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, s)
	// The flush adds an empty block, which the engine's result has too.
	err = errors.Join(err, w.Flush(), w.Close())
	return base64Encode(packed.String()), err
}

func base64Gunzip(s string) (string, error) {
	r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(s)))
	if err != nil {
		return "", err
	}
	return asText(readLimited(r))
}

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxText+1))
	return data, errors.Join(err, checkText(float64(len(data))))
}

func withCharset(f func(string, encoding.Encoding) (string, error)) implementation {
	return func(args []cty.Value) (cty.Value, error) {
		charset, err := ianaindex.IANA.Encoding(args[1].AsString())
		if err != nil || charset == nil {
			return cty.NilVal, function.NewArgErrorf(1, "%q is not a supported IANA encoding", args[1].AsString())
		}
		text, err := f(args[0].AsString(), charset)
		return cty.StringVal(text), err
	}
}

func textEncode(s string, charset encoding.Encoding) (string, error) {
	encoded, err := charset.NewEncoder().String(s)
	return base64Encode(encoded), err
}

func textDecode(s string, charset encoding.Encoding) (string, error) {
	data, err := base64.StdEncoding.DecodeString(s)
	if err != nil {
		return "", err
	}
	text, err := charset.NewDecoder().String(string(data))
	if strings.ContainsRune(text, utf8.RuneError) {
		return "", errors.New("the content is not valid in that encoding")
	}
	return text, err
}

func uuidV5(args []cty.Value) (cty.Value, error) {
	name := args[0].AsString()
	space, ok := map[string]uuid.UUID{"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500}[name]
	if !ok {
		var err error
		if space, err = uuid.Parse(name); err != nil {
			return cty.NilVal, function.NewArgErrorf(0, "a namespace is dns, url, oid, x500 or a UUID")
		}
	}
	return cty.StringVal(uuid.NewSHA1(space, []byte(args[1].AsString())).String()), nil
}

func rsaDecrypt(args []cty.Value) (cty.Value, error) {
	ciphertext, err := base64.StdEncoding.DecodeString(args[0].AsString())
	if err != nil {
		return cty.NilVal, function.NewArgError(0, err)
	}
	var parsed any
	switch block, _ := pem.Decode([]byte(args[1].AsString())); {
	case block == nil:
	case block.Type == "OPENSSH PRIVATE KEY":
		return unread(cty.String, "rsadecrypt"), nil
	case block.Type == "RSA PRIVATE KEY":
		parsed, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	default:
		parsed, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	key, ok := parsed.(*rsa.PrivateKey)
	if err != nil || !ok {
		return cty.NilVal, function.NewArgErrorf(1, "it is not an RSA private key in PEM form")
	}
	text, err := rsa.DecryptPKCS1v15(nil, key, ciphertext) //nolint:staticcheck // The language defines the padding.
	if err != nil {
		return cty.NilVal, fmt.Errorf("decrypting: %w", err)
	}
	return cty.StringVal(string(text)), nil
}
