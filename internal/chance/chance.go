// Package chance is the one source of randomness for games and bots. Everything random follows
// from a Seed, so a seeded game repeats on any machine and an unseeded one cannot be predicted.
package chance

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
)

// Seed determines a stream of random numbers, and any number of independent seeds below it.
type Seed [32]byte

// Fresh returns an unpredictable seed.
func Fresh() Seed {
	var s Seed
	_, _ = cryptorand.Read(s[:]) // documented never to fail
	return s
}

// FromInt returns the seed that a caller's number stands for.
func FromInt(n int64) Seed {
	return Seed{}.Derive("seed", n)
}

// FromOptional returns FromInt(*n), or a fresh seed if n is nil.
func FromOptional(n *int64) Seed {
	if n == nil {
		return Fresh()
	}
	return FromInt(*n)
}

// Derive returns the n-th seed for a purpose. It tells nothing about s or its other seeds, and
// lets workers draw item n without having drawn the items before it.
func (s Seed) Derive(purpose string, n int64) Seed {
	input := binary.BigEndian.AppendUint64(s[:], uint64(n))
	return sha256.Sum256(append(input, purpose...))
}

// Rand returns the seed's stream from its start.
func (s Seed) Rand() *rand.Rand {
	return rand.New(rand.NewChaCha8(s))
}

// MarshalText writes the seed in hexadecimal, for storage.
func (s Seed) MarshalText() ([]byte, error) {
	return hex.AppendEncode(nil, s[:]), nil
}

// UnmarshalText reads what MarshalText wrote.
func (s *Seed) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(s)) {
		return fmt.Errorf("a seed has %d digits, not %d", hex.EncodedLen(len(s)), len(text))
	}
	_, err := hex.Decode(s[:], text)
	return err
}
