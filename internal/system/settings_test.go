package system_test

import (
	"io"
	"maps"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
)

func flagsOf(plan system.Plan, settings *system.Settings) *pflag.FlagSet {
	flags := pflag.NewFlagSet(plan.Name(), pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	settings.AddFlags(plan, flags)
	return flags
}

func TestABadSettingIsNamedAndNothingIsMade(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	for line, want := range map[string]string{
		"--http " + taken.Addr().String():     "choose another address with --http",
		"--grpc 50051":                        "--grpc",
		"--log-format xml":                    `--log-format is "xml"`,
		"--log-level loud":                    "--log-level",
		"--rate-limit -1":                     "--rate-limit must be between",
		"--rate-limit NaN":                    "--rate-limit must be between",
		"--keep-finished -1h":                 "--keep-finished must be between",
		"--table-mb 0":                        "--table-mb must be between",
		"--time-zone Mars/Olympus":            "unknown time zone",
		"--trusted-proxies proxy":             "want addresses or ranges",
		"--cors-origins https://example.com/": "not * or an origin",
		"--embed-origins example.com":         "--embed-origins has",
		"--base-path games":                   "not a path such as /games",
		"--base-path /games/../v1":            "not a path such as /games",
		"--otlp-endpoint collector:4317":      "not a URL such as",
		"--start-afresh chess":                "neither keys nor a service",
		"--schema-prefix a_":                  "--schema-prefix goes with --database-url",
		"--database-direct-url postgres://":   "--database-direct-url goes with",
		"--database-url x --schema-prefix .":  "it may have up to 40 letters",
		"--tls-cert cert.pem":                 "must be given together",
		"--tls-cert none --tls-key none":      "open none",
	} {
		settings := system.Embedded(t.TempDir())
		err := flagsOf(system.Everything(), &settings).Parse(strings.Fields(line))
		if err == nil {
			_, err = system.Start(t.Context(), system.Everything(), settings, io.Discard)
		}
		assert.ErrorContains(t, err, want, line)
		made, _ := os.ReadDir(settings.Data)
		assert.Empty(t, made, line)
	}
}

// defaults returns the flags of all programs. Of two defaults it keeps that of `parlor serve`.
func defaults() map[string]string {
	plans := []system.Plan{{Gateway: true}}
	for _, service := range system.Everything().Services {
		plans = append(plans, alone(service))
	}
	all := map[string]string{}
	for _, plan := range append(plans, system.Everything()) {
		settings := system.Defaults(plan)
		settings.Data = ""
		flagsOf(plan, &settings).VisitAll(func(flag *pflag.Flag) { all[flag.Name] = flag.DefValue })
	}
	return all
}

func TestTheManualHasEverySettingAndItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../../docs/deployment.md")
	require.NoError(t, err)
	documented := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `--([a-z0-9-]+)` \\| ([^|]*) \\|").FindAllStringSubmatch(string(manual), -1) {
		documented[row[1]] = row[2]
	}
	flags := defaults()
	require.ElementsMatch(t, slices.Collect(maps.Keys(flags)), slices.Collect(maps.Keys(documented)))
	for name, value := range flags {
		if isZero := slices.Contains([]string{"", "0", "0s", "[]", "false"}, value); !isZero {
			short := strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(value)
			assert.Equal(t, "`"+strings.ToLower(short)+"`", documented[name], name)
		}
	}
}

func TestComposePassesOnEverySettingThatItDoesNotFix(t *testing.T) {
	var passed []string
	for _, file := range []string{"../../docker-compose.yml", "../../Dockerfile"} {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, variable := range regexp.MustCompile(`\sPARLOR_(\w+)[:=]`).FindAllStringSubmatch(string(text), -1) {
			passed = append(passed, strings.ToLower(strings.ReplaceAll(variable[1], "_", "-")))
		}
	}
	// These name files, and so need an override that also mounts them.
	passed = append(passed, "tls-cert", "tls-key", "tls-ca")
	slices.Sort(passed)
	assert.Equal(t, slices.Sorted(maps.Keys(defaults())), slices.Compact(passed))
}
