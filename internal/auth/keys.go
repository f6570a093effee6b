package auth

import (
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
//	public/MICROS-NAME.revoked a backend's tokens up to that time are void
//
// Keys are numbered from 1. The highest signs, and all verify. Running processes notice any change
// within a second.
type Keys string

// ErrNoKeys means that a keys folder has no key yet.
var ErrNoKeys = errors.New("no keys yet")

func (k Keys) publicDir() string      { return filepath.Join(string(k), "public") }
func (k Keys) privateDir() string     { return filepath.Join(string(k), "private") }
func (k Keys) credentialFile() string { return filepath.Join(string(k), "service", "credential") }

func keyFile(dir string, number int) string {
	return filepath.Join(dir, strconv.Itoa(number)+".pem")
}

// Ensure makes the first key, and finishes whatever a crash left half done. Processes that call it
// together end up with the same key.
func (k Keys) Ensure() error {
	private, err := keyNumbers(k.privateDir())
	if err != nil {
		return err
	}
	if len(private) > 0 {
		return k.publish(slices.Max(private))
	}
	// Public keys alone mean that the private part is not mounted here, or is lost. The second look
	// rules out a process that made the first key just now.
	public, err := k.Numbers()
	if err != nil {
		return err
	}
	if len(public) == 0 {
		return k.add(1)
	}
	if _, err := k.privateKey(slices.Max(public)); err != nil {
		return fmt.Errorf("%s has public keys, but the private key to sign with is missing: %w", k, err)
	}
	return k.publish(slices.Max(public))
}

// Numbers returns the numbers of the keys that verify, in order.
func (k Keys) Numbers() ([]int, error) {
	return keyNumbers(k.publicDir())
}

// Rotate adds a key, which signs from now on, and returns its number. Older tokens stay valid.
func (k Keys) Rotate() (int, error) {
	current, err := k.current()
	if err != nil {
		return 0, err
	}
	return current + 1, k.add(current + 1)
}

// Retire removes a key, which ends every token that it signed.
func (k Keys) Retire(number int) error {
	numbers, err := k.Numbers()
	switch {
	case err != nil:
		return err
	case !slices.Contains(numbers, number):
		return fmt.Errorf("%s has no key %d", k, number)
	case number == slices.Max(numbers):
		return fmt.Errorf("key %d is the one that signs: rotate first", number)
	}
	if err := os.Remove(keyFile(k.privateDir(), number)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Remove(keyFile(k.publicDir(), number))
}

func (k Keys) current() (int, error) {
	numbers, err := k.Numbers()
	if err != nil {
		return 0, err
	}
	if len(numbers) == 0 {
		return 0, fmt.Errorf("%s: %w", k, ErrNoKeys)
	}
	return slices.Max(numbers), nil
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
	return k.publish(number)
}

// publish writes what follows from a private key: its public half and the service credential.
// Both are the same whoever writes them.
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
	if err := wholefile.Replace(keyFile(k.publicDir(), number), text, wholefile.Readable); err != nil {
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

func keyNumbers(dir string) ([]int, error) {
	stems, err := fileStems(dir, ".pem")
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
