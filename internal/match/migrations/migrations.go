// Package migrations holds the schema of a game service's database, for each store.
package migrations

import "embed"

// Files has the folders sqlite and postgres.
//
//go:embed sqlite postgres
var Files embed.FS
