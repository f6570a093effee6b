package tally

import (
	"math/bits"

	"github.com/parlor/parlor/internal/engine/mastermind"
)

// MaxReplies is the number of different replies to a guess of eight pegs.
const MaxReplies = 44

// Space is a shape prepared for scoring. It numbers the replies from 0 without gaps, by exact and
// then by partial pegs, so the win comes last.
type Space struct {
	mastermind.Shape
	// Win is the number of the winning reply, and so the count of all others.
	Win int
	// offsets[wrong] plus the pegs of shared colors is a reply's number, where wrong counts the
	// pegs that are not exact.
	offsets [16]uint8
}

// NewSpace prepares a valid shape.
func NewSpace(shape mastermind.Shape) *Space {
	s := &Space{Shape: shape}
	for exact := range shape.Pegs + 1 {
		wrong := shape.Pegs - exact
		s.offsets[wrong] = uint8(s.Win - exact)
		switch {
		case wrong > 1:
			s.Win += wrong + 1
		case wrong == 1: // a lone wrong peg cannot be partial
			s.Win++
		}
	}
	return s
}

// Reply returns the number of the reply that either code gets when the other is the secret.
func (s *Space) Reply(a, b Code) int {
	differ := a.pegs ^ b.pegs
	differ |= differ >> 2
	wrong := bits.OnesCount32((differ | differ>>1) & 0x11111111)
	return int(s.offsets[wrong&15]) + bits.OnesCount64(a.low&b.low) + bits.OnesCount32(a.high&b.high)
}

// Number returns the number of a possible feedback.
func (s *Space) Number(f mastermind.Feedback) int {
	return int(s.offsets[s.Pegs-f.Exact]) + f.Exact + f.Partial
}

// Color returns the color of one peg.
func (s *Space) Color(c Code, peg int) int {
	return int(c.pegs >> (4 * (s.Pegs - 1 - peg)) & 15)
}

// Unpack is the inverse of Pack.
func (s *Space) Unpack(c Code) mastermind.Code {
	code := make(mastermind.Code, s.Pegs)
	for peg := range code {
		code[peg] = s.Color(c, peg)
	}
	return code
}

// FromID is the inverse of Code.ID.
func (s *Space) FromID(id uint32) Code {
	var c Code
	for peg := range s.Pegs {
		c = c.Append(s.Color(Code{pegs: id}, peg))
	}
	return c
}

// All returns every code, in order.
func (s *Space) All() []Code {
	codes := make([]Code, 0, s.Size())
	var extend func(prefix Code, pegs int)
	extend = func(prefix Code, pegs int) {
		for color := range s.Colors {
			switch {
			case s.NoDuplicates && prefix.count(color) > 0:
			case pegs+1 == s.Pegs:
				codes = append(codes, prefix.Append(color))
			default:
				extend(prefix.Append(color), pegs+1)
			}
		}
	}
	extend(Code{}, 0)
	return codes
}

// Sizes holds the number of secrets that give each reply.
type Sizes [MaxReplies]int

// Sizes counts the replies to one guess.
func (s *Space) Sizes(secrets []Code, guess Code) Sizes {
	var sizes Sizes
	for _, secret := range secrets {
		sizes[s.Reply(secret, guess)]++
	}
	return sizes
}

// Parts holds the secrets that give each reply.
type Parts [MaxReplies][]Code

// Split sorts the secrets by their reply to guess, keeping their order within a part. The parts
// share room, which must be as long as secrets.
func (s *Space) Split(secrets []Code, guess Code, room []Code, parts *Parts) {
	sizes := s.Sizes(secrets, guess)
	for reply, size := range sizes[:s.Win+1] {
		parts[reply], room = room[:0:size], room[size:]
	}
	for _, secret := range secrets {
		reply := s.Reply(secret, guess)
		parts[reply] = append(parts[reply], secret)
	}
}

// Parts is Split into new memory.
func (s *Space) Parts(secrets []Code, guess Code) *Parts {
	var parts Parts
	s.Split(secrets, guess, make([]Code, len(secrets)), &parts)
	return &parts
}
