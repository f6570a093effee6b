// Package browser plays the web client in headless Chromium, against the real system.
package browser

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
)

// The tests share one server and one browser process. Each tab has its own storage, and so its own guest.
var (
	server      *system.Process
	stopBrowser = func() {}
)

func TestMain(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (int, error) {
	data, err := os.MkdirTemp("", "parlor-browser")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(data)
	settings := system.Embedded(data)
	settings.LogLevel = slog.LevelWarn
	forTests(&settings)
	if server, err = system.Start(context.Background(), system.Everything(), settings, os.Stderr); err != nil {
		return 0, err
	}
	code := m.Run()
	stopBrowser()
	return code, server.Stop()
}

// With these, every window would start two more processes, for an address bar and a tab that no test opens.
const unusedFeatures = "Translate,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,WebUIOmniboxPopup," +
	"WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"

var errNoBrowser = errors.New("chromium-headless-shell, chromium or google-chrome must be installed")

var startBrowser = sync.OnceValues(func() (context.Context, error) {
	// The headless shell is the same engine without the browser's own windows, and costs far less to run.
	// Chrome is next because on Ubuntu an unpackaged Chromium cannot make its sandbox.
	for _, name := range []string{"chromium-headless-shell", "google-chrome", "chromium", "chromium-browser"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-features", unusedFeatures),
			// Requests and frames are cheaper when they pass between fewer processes.
			chromedp.Flag("enable-features", "NetworkServiceInProcess2"), chromedp.Flag("in-process-gpu", true),
			// A frame from another site stays in its page's process, where the tests can reach it.
			chromedp.Flag("disable-site-isolation-trials", true))
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		browser, _ := chromedp.NewContext(allocator)
		stopBrowser = func() {
			_ = chromedp.Cancel(browser) // release kills a browser that will not close
			release()
		}
		return browser, chromedp.Do(browser)
	}
	return nil, errNoBrowser
})

func sharedBrowser(t *testing.T) context.Context {
	t.Helper()
	browser, err := startBrowser()
	if errors.Is(err, errNoBrowser) && os.Getenv("PARLOR_REQUIRE_ALL") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return browser
}

// slow marks a test that -short leaves out.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out by -short")
	}
	t.Parallel()
}
