package loaddev

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
)

// server is a running `parlor serve`. Its exported fields are those of its start-up line.
type server struct {
	HTTP, GRPC, Admin string
	*options
	// conn carries the token of a backend, and anonymous none.
	conn, anonymous *grpc.ClientConn
	token           string
	location        store.Location
	web             *http.Client
	cleanups        []func()
}

func startServer(ctx context.Context, o *options) (_ *server, err error) {
	s := &server{options: o, web: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: o.callers}}}
	defer func() {
		if err != nil {
			s.stop()
		}
	}()
	data, err := os.MkdirTemp("", "parlor-load-")
	if err != nil {
		return nil, err
	}
	s.cleanups = append(s.cleanups, func() { _ = os.RemoveAll(data) })
	database, err := s.scratchDatabase(ctx, o.databaseURL)
	if err != nil {
		return nil, err
	}
	s.location = store.Location{Dir: data, URL: database}
	if err := s.launch(o.program, "--data="+data, "--database-url="+database); err != nil {
		return nil, err
	}
	if s.token, err = system.Embedded(data).KeyFolder().BackendToken("load", time.Now()); err != nil {
		return nil, err
	}
	if s.anonymous, err = s.dial(); err != nil {
		return nil, err
	}
	s.conn, err = s.dial(client.WithToken(s.token))
	return s, err
}

func (s *server) scratchDatabase(ctx context.Context, address string) (string, error) {
	if address == "" {
		return "", nil
	}
	scratch, err := url.Parse(address)
	if err != nil {
		return "", errors.New("--database-url must look like postgres://user:password@host:5432/database")
	}
	conn, err := pgx.Connect(ctx, address)
	if err != nil {
		return "", err
	}
	name := "parlor_load_" + strings.ToLower(rand.Text())
	s.cleanups = append(s.cleanups, func() {
		ctx := context.WithoutCancel(ctx)
		_, _ = conn.Exec(ctx, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")
		_ = conn.Close(ctx)
	})
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name)
	scratch.Path = "/" + name
	return scratch.String(), err
}

func (s *server) launch(program string, flags ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	const anyPort = "127.0.0.1:0"
	command := []string{self, "load", "serve", "--webhook-networks=127.0.0.1"}
	if program != "" {
		command = []string{program, "serve"}
	}
	child := exec.Command(command[0], slices.Concat(command[1:], []string{
		"--http=" + anyPort, "--grpc=" + anyPort, "--admin=" + anyPort, "--rate-limit=0", "--log-format=json",
	}, flags)...)
	logs, err := child.StderrPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	s.cleanups = append(s.cleanups, func() {
		_ = child.Process.Kill()
		_ = child.Wait()
	})
	for lines := bufio.NewScanner(logs); lines.Scan(); {
		if json.Unmarshal(lines.Bytes(), s) == nil && s.GRPC != "" {
			go func() { _, _ = io.Copy(io.Discard, logs) }()
			return nil
		}
		fmt.Fprintln(os.Stderr, lines.Text())
	}
	return errors.New("the server did not start")
}

func (s *server) dial(options ...client.Option) (*grpc.ClientConn, error) {
	conn, err := client.Dial(s.GRPC, options...)
	if err == nil {
		s.cleanups = append(s.cleanups, func() { _ = conn.Close() })
	}
	return conn, err
}

func (s *server) stop() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// open sends an HTTP request for one of the backend's users or for nobody, and returns the body of a good reply.
func (s *server) open(ctx context.Context, method, address, user, body string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if user != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
		request.Header.Set("Parlor-Player", user)
	}
	response, err := s.web.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s: %s: %s", method, request.URL.Path, response.Status, text)
	}
	return response.Body, nil
}

// fetch is open, but copies the reply to out.
func (s *server) fetch(ctx context.Context, out io.Writer, method, address, user, body string) error {
	reply, err := s.open(ctx, method, address, user, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	_, err = io.Copy(out, reply)
	return err
}

// footprint is what the server holds, after a garbage collection.
type footprint struct {
	resident, heap, stacks, goroutines float64
}

// growthSince words what each of count things has added since an earlier footprint, as three cells of a table.
func (f footprint) growthSince(before footprint, count int) string {
	kilobytes := 1000 * float64(count)
	return fmt.Sprintf("%.1f KB\t%.1f KB\t%.1f KB", (f.resident-before.resident)/kilobytes, (f.heap-before.heap)/kilobytes, (f.stacks-before.stacks)/kilobytes)
}

func (s *server) footprint(ctx context.Context) (footprint, error) {
	var text strings.Builder
	if err := errors.Join(
		s.fetch(ctx, io.Discard, http.MethodGet, s.Admin+"/debug/pprof/heap?gc=1", "", ""),
		s.fetch(ctx, &text, http.MethodGet, s.Admin+"/metrics", "", ""),
	); err != nil {
		return footprint{}, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text.String()))
	gauge := func(name string) (sum float64) {
		for _, metric := range families[name].GetMetric() {
			sum += metric.GetGauge().GetValue()
		}
		return sum
	}
	return footprint{
		resident:   gauge("process_resident_memory_bytes"),
		heap:       gauge("go_memstats_heap_alloc_bytes"),
		stacks:     gauge("go_memstats_stack_inuse_bytes"),
		goroutines: gauge("go_goroutines"),
	}, err
}
