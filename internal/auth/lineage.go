package auth

import (
	"cmp"
	"crypto/ed25519"
	"crypto/x509"
	"slices"
)

// retiredSuffix takes the place of .pem on the public half of a retired key.
const retiredSuffix = ".retired"

// A PublicKey is one of a folder's keys, as a database remembers it.
type PublicKey struct {
	Number int
	Bytes  []byte
}

// Lineage returns, in order, every key that the folder has or has retired, by which it can be told from
// another deployment's however often it has been rotated. Files that cannot be read are left out.
func (k Keys) Lineage() ([]PublicKey, error) {
	var lineage []PublicKey
	add := func(number int, key ed25519.PublicKey) {
		if !slices.ContainsFunc(lineage, func(other PublicKey) bool { return other.Number == number }) {
			lineage = append(lineage, PublicKey{number, key})
		}
	}
	// A private key counts before its public half, which Ensure would make again from it.
	private, _ := numberedFiles(k.privateDir(), keySuffix) // only players need have this part
	for _, number := range private {
		if key, err := k.privateKey(number); err == nil {
			add(number, key.Public().(ed25519.PublicKey))
		}
	}
	for _, suffix := range []string{keySuffix, retiredSuffix} {
		numbers, err := numberedFiles(k.publicDir(), suffix)
		if err != nil {
			return nil, err
		}
		for _, number := range numbers {
			if key, err := readKey[ed25519.PublicKey](numberedFile(k.publicDir(), number, suffix), x509.ParsePKIXPublicKey); err == nil {
				add(number, key)
			}
		}
	}
	slices.SortFunc(lineage, func(a, b PublicKey) int { return cmp.Compare(a.Number, b.Number) })
	return lineage, nil
}
