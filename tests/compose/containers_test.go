//go:build compose

package compose

import (
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func network() string { return shared.project + "_default" }

// running returns the ids of the stack's running containers.
func (s stack) running(filters ...string) []string {
	s.Helper()
	args := []string{"ps", "--quiet", "--filter", "label=com.docker.compose.project=" + shared.project}
	return strings.Fields(s.docker(append(args, filters...)...))
}

func (s stack) replicas(service string) []string {
	s.Helper()
	return s.running("--filter", "label=com.docker.compose.service="+service)
}

func (s stack) inspect(container, format string) string {
	s.Helper()
	return s.docker("inspect", "--format", format, container)
}

// cutOff takes a container off the network, so that its connections fall silent, until mend is called.
func (s stack) cutOff(service, container string) (mend func()) {
	s.docker("network", "disconnect", network(), container)
	return func() { s.docker("network", "connect", "--alias", service, network(), container) }
}

// A gauge reads a metric of one container. It is 0 while the metric or the container is not there.
type gauge func() float64

func (s stack) gauge(container, pattern string) gauge {
	address, line := s.docker("port", container, "9090"), regexp.MustCompile(`(?m)^`+pattern+` (\S+)$`)
	return func() float64 {
		_, metrics := get("http://" + address + "/metrics")
		found := line.FindStringSubmatch(metrics)
		if found == nil {
			return 0
		}
		value, _ := strconv.ParseFloat(found[1], 64)
		return value
	}
}

// get returns status 0 if there is no answer.
func get(url string) (int, string) {
	response, err := (&http.Client{Timeout: 10 * time.Second}).Get(url)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}
