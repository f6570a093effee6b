// Package clients pins the generators of REST clients, and the libraries that their output imports.
// The tests in tests/clients build each generated client with this module's requirements.
package clients

import (
	_ "github.com/go-openapi/runtime/client" // for go-swagger's client
	_ "github.com/go-openapi/swag"           // likewise
	_ "github.com/go-openapi/validate"       // likewise
	_ "github.com/oapi-codegen/runtime"      // for oapi-codegen's
)
