// Package release tests each way in which Parlor is obtained: an archive, `go install` and `go get`.
// The tests compile for minutes, and so run only with the build tag: `make release`.
package release
