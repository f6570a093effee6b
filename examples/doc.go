// Package examples holds programs that use Parlor from outside, through its public API alone.
package examples
