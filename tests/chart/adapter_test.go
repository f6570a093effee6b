//go:build chart

package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/parlor/parlor/tests/manual"
)

// queries is a test for promtool. One pod's demand rises from 0 to 3 within the minute, and another namespace is idle.
const queries = `
evaluation_interval: 15s
tests:
  - interval: 15s
    input_series:
      - {series: 'parlor_search_demand{namespace="games",pod="ai"}', values: 0+1x3}
      - {series: 'parlor_search_demand{namespace="other",pod="ai"}', values: 0x3}
    promql_expr_test:
      - {expr: %q, eval_time: 45s, exp_samples: [{value: 2}]}
      - {expr: %q, eval_time: 45s, exp_samples: [{labels: '{pod="ai"}', value: 1.5}]}
`

func TestTheManualsAdapterRuleGivesEachPodsMeanDemand(t *testing.T) {
	var rules []struct {
		Series  string `yaml:"seriesQuery"`
		Metrics string `yaml:"metricsQuery"`
	}
	require.NoError(t, yaml.Unmarshal([]byte(manual.Example(t, "docs/kubernetes.md", "- seriesQuery")), &rules))
	// This is how the adapter fills in the query when an autoscaler asks about a pod.
	asked := strings.NewReplacer("<<.Series>>", "parlor_search_demand", "<<.LabelMatchers>>", `namespace="games",pod=~"ai"`, "<<.GroupBy>>", "pod")
	shell := manual.NewShell(t)
	test := fmt.Appendf(nil, queries, "count("+rules[0].Series+")", asked.Replace(rules[0].Metrics))
	require.NoError(t, os.WriteFile(filepath.Join(shell.Dir, "test.yml"), test, 0o600))
	require.Contains(t, shell.Run("promtool test rules test.yml"), "SUCCESS")
}
