package auth

import (
	"context"
	"os"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"
)

// ServiceCredential signs a connection's calls as Parlor's own. It needs only the service part of
// the keys; until that exists, calls fail as UNAVAILABLE.
func (k Keys) ServiceCredential() credentials.PerRPCCredentials {
	credential := &serviceCredential{}
	credential.header.read = func() (map[string]string, error) {
		token, err := os.ReadFile(k.credentialFile())
		if err != nil {
			return nil, status.Errorf(codes.Unavailable, "read the service credential, which players makes at its first start: %v", err)
		}
		return map[string]string{authorizationHeader: "Bearer " + strings.TrimSpace(string(token))}, nil
	}
	return credential
}

type serviceCredential struct {
	header recent[map[string]string]
}

func (c *serviceCredential) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return c.header.get()
}

// RequireTransportSecurity leaves the choice of TLS to the deployment.
func (*serviceCredential) RequireTransportSecurity() bool { return false }
