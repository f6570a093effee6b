// Package numbers converts lists of small numbers between the engines' types and protobuf's.
package numbers

// Int32s returns an engine's numbers as a message holds them.
func Int32s[T ~int | ~uint8](from []T) []int32 { return convert[int32](from) }

// Ints returns a message's numbers as an engine takes them.
func Ints(from []int32) []int { return convert[int](from) }

func convert[To, From ~int | ~int32 | ~uint8](from []From) []To {
	to := make([]To, len(from))
	for i, n := range from {
		to[i] = To(n)
	}
	return to
}
