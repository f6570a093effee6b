package docs

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/tests/manual"
)

func TestACertificateGivesHTTPS(t *testing.T) {
	t.Parallel()
	manual.Need(t, "command -v openssl")
	reader := newReader(t).Replacing(":443", "127.0.0.1:0")
	reader.Run(`printf '%s\n' '[req]' distinguished_name=req x509_extensions=names '[names]' subjectAltName=IP:127.0.0.1 > request
openssl req -x509 -config request -subj /CN=parlor -newkey rsa:2048 -nodes -keyout key.pem -out fullchain.pem`)
	parlor := serve(reader, manual.Example(t, "docs/deployment.md", "parlor serve --http :443"))
	assert.Regexp(t, "^https://", parlor.url)
	assert.Contains(t, reader.Run("curl -fsS --cacert fullchain.pem "+parlor.url+"/v1/players:createGuest -d {}"), `"token"`)
}
