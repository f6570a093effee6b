//go:build kube

package kube

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	"github.com/parlor/parlor/tests/manual"
)

// An operator follows docs/kubernetes.md in a namespace of the test's, with the test's images.
type operator struct {
	release
	shell manual.Shell
}

func newOperator(t *testing.T) operator {
	r, programs := newNamespace(t), t.TempDir()
	shell := manual.NewShell(t, "HELM_NAMESPACE="+r.namespace, "PATH="+programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	root, err := filepath.Abs(manual.Root)
	require.NoError(t, err)
	shell.Run("go build -C '" + root + "' -ldflags=-s -o '" + programs + "' ./cmd/parlor")
	return operator{r, shell.Replacing(
		"kubectl ", "kubectl --namespace "+r.namespace+" ",
		"deploy/helm/parlor", filepath.Join(root, "deploy/helm/parlor")+" "+strings.Join(r.testFlags(), " "),
		"registry.example.com/games", "localhost", "tag=1", "tag=test", `tag: "1"`, "tag: test",
		"3000:80", ":80", "…", "secret",
	)}
}

// gateway returns the way in that a port-forward has opened.
func gateway(forwarding *manual.Process) systemtest.REST {
	return systemtest.REST("http://" + regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(forwarding.Await("Forwarding from 127.0.0.1:…->")))
}

func (o operator) forward() systemtest.REST {
	o.settle()
	return gateway(o.shell.Start("kubectl port-forward service/parlor :80"))
}

func (o operator) goToProduction() {
	o.kubectl("apply", "--filename", "database.yaml")
	o.settle()
	o.kubectl("exec", "db", "--", "psql", "--username=postgres", "--command", "CREATE ROLE parlor LOGIN PASSWORD 'secret'; GRANT CREATE ON DATABASE parlor TO parlor")

	o.shell.Run(manual.Example(o, "docs/kubernetes.md", "kubectl create secret generic parlor-database"))
	o.shell.Run(manual.Example(o, "docs/kubernetes.md", "parlor keys init"))
	values := o.shell.Adapt(manual.Example(o, "docs/kubernetes.md", "image:"))
	require.NoError(o, os.WriteFile(filepath.Join(o.shell.Dir, "parlor.yaml"), []byte(values), 0o600))
	o.shell.Run(manual.Example(o, "docs/kubernetes.md", "helm upgrade --install"))
}

// realm makes a call that needs a backend's token.
func (o operator) realm(server systemtest.REST, token string) error {
	_, err := playersv1.NewPlayersServiceClient(server).GetRealm(client.AsBearer(o.Context(), token), &playersv1.GetRealmRequest{})
	return err
}

func TestTheManualLeadsFromATrialToProduction(t *testing.T) {
	o := newOperator(t)
	trial := o.shell.Start(manual.Example(t, "docs/kubernetes.md", "helm install"))
	manual.LeaveKeepsake(t, gateway(trial))
	token := regexp.MustCompile(`(?m)^eyJ\S+$`).FindString(trial.Printed())

	o.shell.Run(manual.Example(t, "docs/kubernetes.md", "mkdir -p"))
	o.goToProduction()
	server := o.forward()
	assert.NoError(t, o.realm(server, token), "the chart's key has been taken over")
	manual.LeaveKeepsake(t, server)
	assert.NotContains(t, o.kubectl("get", "pods"), "parlor-postgres")
}

func TestTheManualInstallsForProductionAndRotatesTheKeys(t *testing.T) {
	o := newOperator(t)
	o.goToProduction()
	server := o.forward()
	keepsake, pods := manual.LeaveKeepsake(t, server), o.kubectl("get", "pods", "--output=name", "--selector=app.kubernetes.io/component=players")
	inPod := "kubectl exec deploy/parlor-players -c players -- parlor "
	oldToken := o.shell.Run(inPod + "token site")
	assert.NotContains(t, o.kubectl("get", "deployments"), "parlor-memory")

	assert.Contains(t, o.shell.Run("! "+inPod+"keys rotate 2>&1"), "replace the Secret")
	rotation := manual.Example(t, "docs/kubernetes.md", "replace()")
	o.shell.Run(rotation)
	o.await("the new key to sign", func() bool { return strings.Contains(o.shell.Run(inPod+"keys list"), "key\t2\tsigns") })
	newToken := o.shell.Run(inPod + "token site")
	keepsake.FindOn(server)
	assert.NoError(t, o.realm(server, newToken))

	replace, _, _ := strings.Cut(rotation, "\n")
	o.shell.Run(replace + "\nparlor keys retire 1 --keys keys; replace private; replace public")
	o.await("the old token to end", func() bool { return o.realm(server, oldToken) != nil })
	assert.NoError(t, o.realm(server, newToken))
	manual.LeaveKeepsake(t, server)
	assert.Equal(t, pods, o.kubectl("get", "pods", "--output=name", "--selector=app.kubernetes.io/component=players"))
}

func TestTheManualChangesTheLookAndRestoresABackup(t *testing.T) {
	o := newOperator(t)
	o.goToProduction()
	for forgotten, kept := range map[string]string{"keys.secret": "database.secret=parlor-database", "database.secret": "keys.secret=parlor-private"} {
		assert.Contains(t, o.shell.Run("! helm upgrade parlor deploy/helm/parlor --set "+kept+" 2>&1"), forgotten+" is not set, but")
	}

	o.shell.Run(manual.Example(t, "docs/kubernetes.md", "kubectl create configmap"))
	o.upgrade("webConfigMap=parlor-web")
	server := o.forward()
	assert.Contains(t, o.shell.Run("curl -fsS "+string(server)), "Harbour Games")

	before := manual.LeaveKeepsake(t, server)
	o.kubectl("exec", "db", "--", "bash", "-euo", "pipefail", "-c",
		"export PGUSER=postgres; createdb --owner=parlor restored; pg_dump --format=custom parlor | pg_restore --exit-on-error --dbname=restored")
	after := manual.LeaveKeepsake(t, server)
	uninstall, reinstall, _ := strings.Cut(manual.Example(t, "docs/kubernetes.md", "helm uninstall"), "\n")
	o.shell.Run(uninstall)
	assert.Empty(t, o.pods(), "a pod of the old database must not serve beside those of the new one")
	o.shell.Run(reinstall)
	server = o.forward()
	before.FindOn(server)
	_, err := after.Fetch(server)
	assert.Equal(t, "GAME_NOT_FOUND", client.Reason(err))
	assert.Contains(t, o.shell.Run("curl -fsS "+string(server)+"/readyz"), `"connect4-ai":true`)
}
