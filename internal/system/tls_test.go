package system_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
)

// selfSigned is a certificate that is its own authority.
type selfSigned struct {
	cert, key string
	web       *http.Client
}

func newCertificate(t *testing.T, name string) selfSigned {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{name}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)

	save := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "tls.pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	trust := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: name}
	trust.RootCAs.AppendCertsFromPEM(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}))
	return selfSigned{save("CERTIFICATE", cert), save("PRIVATE KEY", key), &http.Client{Transport: &http.Transport{TLSClientConfig: trust}}}
}

func TestEveryHopCanBeEncrypted(t *testing.T) {
	t.Parallel()
	certificate := newCertificate(t, "localhost")
	a := startApart(t, func(s *system.Settings) {
		s.TLSCert, s.TLSKey, s.TLSCA = certificate.cert, certificate.key, certificate.cert
	})
	a.web = certificate.web
	require.Regexp(t, "^https://", a.gateway.URL())
	a.letBotOpen()

	for _, p := range []*part{a.gateway, a.ai} {
		assert.NoError(t, p.probe(t.Context()))
		p.settings.TLSCert, p.settings.TLSKey = "", ""
		assert.Error(t, p.probe(t.Context()), "%s answers in the clear", p.plan.Name())
	}
}

func TestAServiceThatIsNotTrustedIsNotCalled(t *testing.T) {
	t.Parallel()
	certificate := newCertificate(t, "localhost")
	settings := system.Embedded(t.TempDir())
	settings.TLSCert, settings.TLSKey = certificate.cert, certificate.key
	_, port, _ := net.SplitHostPort(startPart(t, alone(system.Connect4AI()), settings).GRPCAddress())

	for _, c := range []struct {
		name, host, authority string
		want                  int
	}{
		{"trusted", "localhost", certificate.cert, http.StatusOK},
		{"another authority", "localhost", newCertificate(t, "localhost").cert, http.StatusServiceUnavailable},
		{"another name", "127.0.0.1", certificate.cert, http.StatusServiceUnavailable},
	} {
		settings := system.Embedded(t.TempDir())
		*settings.Addresses["connect4-ai"], settings.TLSCA = c.host+":"+port, c.authority
		gateway := startPart(t, system.Plan{Gateway: true}, settings)
		code, _ := (&apart{t: t, web: http.DefaultClient}).send(gateway.URL(), "GET /readyz", "")
		assert.Equal(t, c.want, code, c.name)
	}
}

func TestOneProcessReachesItselfUnderAPublicName(t *testing.T) {
	t.Parallel()
	certificate := newCertificate(t, "games.example")
	settings := system.Embedded(t.TempDir())
	settings.TLSCert, settings.TLSKey = certificate.cert, certificate.key
	all := startPart(t, system.Everything(), settings)
	(&apart{t: t, web: certificate.web, gateway: all, players: all}).letBotOpen()
}
