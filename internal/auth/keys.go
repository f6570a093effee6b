package auth

import (
	"cmp"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/wholefile"
)

// Keys is the path of a deployment's keys folder. Its three parts can be mounted apart:
//
//	private/N.pem              signing keys, for players and the command line
//	service/credential         the token with which game services call other services
//	public/N.pem               verifying keys, for every service
//	public/N.retired           a key that verifies no more, kept to show whose folder this is
//	public/MICROS-NAME.revoked a backend's tokens up to that time are void
//
// Keys are numbered from 1. The highest that has both halves signs, and all verify. Running processes
// notice any change within a second.
type Keys string

// ErrNoKeys means that a keys folder has no key yet.
var ErrNoKeys = errors.New("no keys yet")

func (k Keys) publicDir() string      { return filepath.Join(string(k), "public") }
func (k Keys) privateDir() string     { return filepath.Join(string(k), "private") }
func (k Keys) credentialFile() string { return filepath.Join(string(k), "service", "credential") }

const keySuffix = ".pem"

func keyFile(dir string, number int) string { return numberedFile(dir, number, keySuffix) }

func numberedFile(dir string, number int, suffix string) string {
	return filepath.Join(dir, strconv.Itoa(number)+suffix)
}

// Ensure makes the first key, and makes again whatever follows from the private keys and is missing or
// damaged. Processes that call it together end up with the same key.
func (k Keys) Ensure() error {
	// A private key is made before its public half, so in this order a key that another process is
	// making cannot look like one whose private half is lost.
	public, err := k.Numbers()
	if err != nil {
		return err
	}
	private, err := numberedFiles(k.privateDir(), keySuffix)
	switch {
	case err != nil:
		return err
	case len(private) == 0 && len(public) == 0:
		return k.add(1)
	case len(private) == 0:
		return fmt.Errorf("%s has public keys, but the private key to sign with is missing: restore %s, "+
			"or move the folder aside to end every token", k, keyFile(k.privateDir(), slices.Max(public)))
	}
	var failures []error
	for _, number := range private {
		failures = append(failures, k.publish(number))
	}
	failures = append(failures, k.writeCredential(slices.Max(private)))
	// A read-only folder whose parts are replaced one after another cannot be mended, and need not be.
	if err := cmp.Or(failures...); err != nil && !k.canServe() {
		return err
	}
	return nil
}

// canServe reports whether the folder has a credential, and a key whose tokens it can verify.
func (k Keys) canServe() bool {
	number, numberErr := k.Signing()
	private, privateErr := k.privateKey(number)
	public, publicErr := k.publicKey(number)
	_, credentialErr := os.Stat(k.credentialFile())
	return errors.Join(numberErr, privateErr, publicErr, credentialErr) == nil && public.Equal(private.Public())
}

// Numbers returns the numbers of the keys that verify, in order.
func (k Keys) Numbers() ([]int, error) {
	return numberedFiles(k.publicDir(), keySuffix)
}

// Signing returns the number of the key that signs. Where the private part is not mounted, that is
// taken to be the highest.
func (k Keys) Signing() (int, error) {
	numbers, err := k.Numbers()
	if err != nil {
		return 0, err
	}
	if len(numbers) == 0 {
		return 0, fmt.Errorf("%s: %w", k, ErrNoKeys)
	}
	for _, number := range slices.Backward(numbers) {
		if _, err := os.Stat(keyFile(k.privateDir(), number)); err == nil {
			return number, nil
		}
	}
	return slices.Max(numbers), nil
}

// Rotate adds a key, which signs from now on, and returns its number. Older tokens stay valid.
func (k Keys) Rotate() (int, error) {
	numbers, err := k.Numbers()
	if err != nil {
		return 0, err
	}
	if len(numbers) == 0 {
		return 0, fmt.Errorf("%s: %w", k, ErrNoKeys)
	}
	retired, err := numberedFiles(k.publicDir(), retiredSuffix)
	if err != nil {
		return 0, err
	}
	next := slices.Max(append(numbers, retired...)) + 1
	return next, k.add(next)
}

// Retire takes a key out of use, which ends every token that it signed.
func (k Keys) Retire(number int) error {
	numbers, err := k.Numbers()
	if err != nil {
		return err
	}
	if !slices.Contains(numbers, number) {
		return fmt.Errorf("%s has no key %d", k, number)
	}
	if signing, err := k.Signing(); err != nil || number == signing {
		return cmp.Or(err, fmt.Errorf("key %d is the one that signs: rotate first", number))
	}
	if err := os.Remove(keyFile(k.privateDir(), number)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(keyFile(k.publicDir(), number), numberedFile(k.publicDir(), number, retiredSuffix))
}

// add makes the key with this number, unless another process gets there first.
func (k Keys) add(number int) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	text := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})
	if err := wholefile.Create(keyFile(k.privateDir(), number), text, wholefile.Secret); err != nil {
		return err
	}
	if err := k.publish(number); err != nil {
		return err
	}
	return k.writeCredential(number)
}

// publish writes a private key's public half.
func (k Keys) publish(number int) error {
	key, err := k.privateKey(number)
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKIXPublicKey(key.Public())
	if err != nil {
		return err
	}
	text := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})
	return wholefile.Replace(keyFile(k.publicDir(), number), text, wholefile.Readable)
}

// writeCredential writes the services' token, which is the same whoever signs it with this key.
func (k Keys) writeCredential(number int) error {
	key, err := k.privateKey(number)
	if err != nil {
		return err
	}
	credential, err := sign(Caller{Kind: Service, Term: Term{Issued: time.Unix(0, 0)}}, number, key)
	if err != nil {
		return err
	}
	return wholefile.Replace(k.credentialFile(), []byte(credential+"\n"), wholefile.Secret)
}

func (k Keys) privateKey(number int) (ed25519.PrivateKey, error) {
	return readKey[ed25519.PrivateKey](keyFile(k.privateDir(), number), x509.ParsePKCS8PrivateKey)
}

func (k Keys) publicKey(number int) (ed25519.PublicKey, error) {
	return readKey[ed25519.PublicKey](keyFile(k.publicDir(), number), x509.ParsePKIXPublicKey)
}

func readKey[Key any](path string, parse func(der []byte) (any, error)) (Key, error) {
	var none Key
	text, err := os.ReadFile(path)
	if err != nil {
		return none, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := parse(block.Bytes)
		if key, ok := parsed.(Key); ok {
			return key, nil
		}
	}
	return none, fmt.Errorf("%s is not an Ed25519 key in PEM form", path)
}

func numberedFiles(dir, suffix string) ([]int, error) {
	stems, err := fileStems(dir, suffix)
	var numbers []int
	for _, stem := range stems {
		if number, err := strconv.Atoi(stem); err == nil && stem == strconv.Itoa(number) {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers, err
}

// fileStems lists the files with a suffix, without it. A missing folder has none.
func fileStems(dir, suffix string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var stems []string
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(entry.Name(), suffix); ok {
			stems = append(stems, stem)
		}
	}
	return stems, nil
}
