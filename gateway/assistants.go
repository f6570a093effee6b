package gateway

import (
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parlor/parlor/gateway/mcp"
	"github.com/parlor/parlor/internal/rpc"
)

// mcpBodyBytes is far more than a tool's arguments need, and small enough to need no share of the budget for uploads.
const mcpBodyBytes = 64 << 10

// MCPServer returns the services as an assistant's tools.
func MCPServer(services []Service, version string) *sdk.Server {
	return mcp.NewServer(mcp.Config{Conns: connsByName(services), Decode: decodeBody, Version: version})
}

// mcpHandler keeps no sessions, so that any gateway can take any request, each with its own token.
func (g *Gateway) mcpHandler() http.Handler {
	server := MCPServer(g.config.Services, "v1")
	tools := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: mcpBodyBytes, PropagateRequestCancellation: true,
		// The SDK would refuse every call through a proxy on this machine. Being local gives a caller no rights here.
		DisableLocalhostProtection: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.WithContext(rpc.WithRequestID(r.Context(), r.Header.Get(rpc.RequestIDHeader)))
		w.Header().Set(rpc.RequestIDHeader, rpc.RequestID(r.Context()))
		ctx, err := forwardHeaders(r, "/mcp")
		if err == nil {
			err = g.limits.admitCall(r)
		}
		if err != nil {
			g.writeError(w, r, err)
			return
		}
		tools.ServeHTTP(w, r.WithContext(ctx))
	})
}
