//go:build chart

package chart

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/parlor/parlor/internal/system"
)

func template(values string) *exec.Cmd {
	cmd := exec.Command("helm", "template", "parlor", "../../deploy/helm/parlor", "--namespace=games", "--values=-")
	cmd.Stdin = strings.NewReader(values)
	return cmd
}

// render returns each object as JSON, under its kind and name.
func render(t *testing.T, values string) map[string]string {
	out, err := template(values).CombinedOutput()
	require.NoError(t, err, string(out))
	objects := map[string]string{}
	for documents := yaml.NewDecoder(strings.NewReader(string(out))); ; {
		var object map[string]any
		err := documents.Decode(&object)
		if errors.Is(err, io.EOF) {
			return objects
		}
		require.NoError(t, err)
		text, err := json.Marshal(object)
		require.NoError(t, err)
		if metadata, ok := object["metadata"].(map[string]any); ok {
			objects[fmt.Sprint(object["kind"], "/", metadata["name"])] = string(text)
		}
	}
}

func plans() map[string]system.Plan {
	all := map[string]system.Plan{"gateway": {Gateway: true}}
	for _, service := range system.Everything().Services {
		all[service.Name] = system.Plan{Services: []system.Service{service}}
	}
	return all
}

func TestByDefaultEveryServiceRunsAndOnlyTheAIScales(t *testing.T) {
	objects := render(t, "")
	for name := range plans() {
		assert.Contains(t, objects["Deployment/parlor-"+name], "localhost/parlor-"+name+":")
		assert.NotContains(t, objects["Deployment/parlor-"+name], "persistentVolumeClaim")
		assert.Contains(t, objects["Service/parlor-"+name], `"clusterIP":"None"`)
		assert.Contains(t, objects, "PodDisruptionBudget/parlor-"+name)
		_, scales := objects["HorizontalPodAutoscaler/parlor-"+name]
		assert.Equal(t, name == "connect4-ai", scales)
		assert.Equal(t, !scales, strings.Contains(objects["Deployment/parlor-"+name], `"replicas"`), "an upgrade must not undo the autoscaler's work")
	}
	assert.Contains(t, objects["StatefulSet/parlor-postgres"], "volumeClaimTemplates")
	assert.Contains(t, objects["Secret/parlor-keys"], "1.pem")
}

func TestWithYourOwnSecretsTheChartMakesNone(t *testing.T) {
	objects := render(t, "{database: {secret: db}, keys: {secret: a, publicSecret: b, serviceSecret: c}}")
	for name, object := range objects {
		assert.NotRegexp(t, "^(Secret|StatefulSet)/", name)
		assert.NotContains(t, object, "initContainers")
		assert.Equal(t, name == "Deployment/parlor-players", strings.Contains(object, `"secretName":"a"`), name)
	}
	assert.Contains(t, objects["Deployment/parlor-memory"], `{"key":"url","name":"db"}`)
}

func TestTheOptionalParts(t *testing.T) {
	objects := render(t, `
settings: {base-path: /games/, open-games: 2000000, no-guests: true, embed-origins: "https://a.example,https://b.example"}
ingress: {enabled: true, host: play.example, tlsSecret: tls}
networkPolicy: {enabled: true, metricsFrom: [{podSelector: {}}]}
serviceMonitor: {enabled: true, labels: {release: watch}}
prometheusRule: {enabled: true}
webConfigMap: look
services: {sudoku: {autoscaling: {enabled: true, signal: demand}}, connect4-ai: {autoscaling: {enabled: false}}}
`)
	for name, parts := range map[string][]string{
		"Ingress/parlor":                        {`"path":"/games"`, `"secretName":"tls"`},
		"NetworkPolicy/parlor":                  {`"port":9090`},
		"ServiceMonitor/parlor":                 {`"release":"watch"`},
		"PrometheusRule/parlor":                 {"ParlorCallsFailing", "{{ $labels.job }}"},
		"HorizontalPodAutoscaler/parlor-sudoku": {"parlor_search_demand"},
		"Deployment/parlor-gateway":             {`"path":"/games/healthz"`, `"configMap":{"name":"look"}`, `"value":"2000000"`, `"value":"true"`, `"value":"https://a.example,https://b.example"`},
	} {
		for _, part := range parts {
			assert.Contains(t, objects[name], part, name)
		}
	}
	assert.NotContains(t, objects, "HorizontalPodAutoscaler/parlor-connect4-ai")
}

func TestEachProgramTakesTheFlagsThatLeaveAGameOut(t *testing.T) {
	objects := render(t, "services: {connect4: {enabled: false}, connect4-ai: {enabled: false}}")
	assert.NotContains(t, objects, "Deployment/parlor-connect4")
	for name, plan := range plans() {
		if deployment, deployed := objects["Deployment/parlor-"+name]; deployed {
			settings, flags := system.Defaults(plan), pflag.NewFlagSet(name, pflag.ContinueOnError)
			settings.AddFlags(plan, flags)
			require.NoError(t, flags.Parse(regexp.MustCompile(`--[\w-]+=`).FindAllString(deployment, -1)), name)
			assert.Empty(t, *settings.Addresses["connect4"]+*settings.Addresses["connect4-ai"], name)
		}
	}
}

func TestSettingsAreTheFlagsThatTheChartDoesNotFix(t *testing.T) {
	fixed := regexp.MustCompile(`^(.*-address|tls-.*|http|grpc|admin|keys|data|web-dir|database-.*)$`)
	plan := system.Everything()
	settings, flags := system.Defaults(plan), pflag.NewFlagSet("parlor", pflag.ContinueOnError)
	settings.AddFlags(plan, flags)
	var free []string
	flags.VisitAll(func(flag *pflag.Flag) {
		if !fixed.MatchString(flag.Name) {
			free = append(free, flag.Name)
		}
	})
	out, err := template("settings: {unknown: 1}").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(out), "these are: "+strings.Join(free, ", ")+"\n")
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	for values, cause := range map[string]string{
		"services: {sudoko: {}}":                                             "sudoko",
		"defaults: {replica: 3}":                                             "replica",
		"services: {connect4-ai: {autoscaling: {signal: gpu}}}":              "signal",
		"services: {connect4-ai: {autoscaling: {minReplicas: 11}}}":          "above its maxReplicas",
		"services: {memory: {autoscaling: {enabled: true, signal: demand}}}": "runs no searches",
		"services: {players: {enabled: false}}":                              "services.players",
		"services: {connect4-ai: {enabled: false}}":                          "services.connect4-ai",
		"settings: {database-url: x}":                                        "database.secret",
		"settings: {timezone: UTC}":                                          "settings.timezone is not a flag",
		"settings: {web-dir: /web}":                                          "webConfigMap",
		"keys: {publicSecret: x}":                                            "go together",
		"ingress: {enabled: true}":                                           "ingress.host",
	} {
		out, err := template(values).CombinedOutput()
		assert.Error(t, err, values)
		assert.Contains(t, string(out), cause, values)
	}
}
