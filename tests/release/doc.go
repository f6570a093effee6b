// Package release tests each way in which Parlor is obtained: an archive, `go install` and `go get`.
// It also builds earlier releases, and holds today's names and its upgrade against them.
// The tests compile for minutes, and so run only with the build tag: `make release`.
package release
