package system

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/match/episode"
	"github.com/parlor/parlor/internal/store"
)

// Settings configure a process. Start from Defaults; flags.go says what each one means.
type Settings struct {
	HTTP, GRPC, Admin      string
	TLSCert, TLSKey, TLSCA string
	// Addresses are where the services that run in other processes listen, by name. A service with an
	// empty address is not deployed: it has no routes, and calls to it find it unavailable.
	Addresses map[string]*string

	Data, Keys                                   string
	DatabaseURL, DatabaseDirectURL, SchemaPrefix string
	StartAfresh                                  []string

	LogLevel     slog.Level
	LogFormat    string
	OTLPEndpoint string

	BasePath, WebFolder string
	EmbedOrigins        []string
	Origins             []string
	TrustedProxies      []netip.Prefix
	WebhookNetworks     []netip.Prefix
	RateLimit           float64
	GuestLimit          float64
	RequireToken        bool
	NoGuests            bool
	Searches            int
	TableMiB            int

	// Calendar's clock has no flag: tests set it.
	Calendar                    calendar.Calendar
	OpenGames, BackendOpenGames int
	AbandonAfter, KeepFinished  time.Duration
	Episodes                    episode.Limits
}

// Defaults returns the settings that a plan runs with when it is given none.
func Defaults(plan Plan) Settings {
	s := Settings{
		HTTP:             "127.0.0.1:3000",
		GRPC:             "127.0.0.1:50051",
		Addresses:        make(map[string]*string),
		Data:             userDataFolder(),
		LogFormat:        "text",
		RateLimit:        auth.DefaultRate,
		GuestLimit:       60,
		Calendar:         calendar.Calendar{Zone: time.UTC},
		TableMiB:         256,
		OpenGames:        200,
		Episodes:         episode.Limits{Open: episode.DefaultOpen, Idle: episode.DefaultIdle},
		BackendOpenGames: 10_000,
		AbandonAfter:     30 * 24 * time.Hour,
	}
	for _, api := range apis {
		s.Addresses[api.Name] = new(string)
	}
	if !plan.Gateway || len(plan.Services) == 0 {
		for _, api := range plan.peers() {
			*s.Addresses[api.Name] = api.address()
		}
	}
	if len(plan.Services) == 1 && !plan.Gateway {
		s.GRPC = plan.Services[0].address()
	}
	return s
}

// Embedded returns settings for a private copy of Everything inside another program: free loopback
// ports, no rate limits, and its data in the given folder.
func Embedded(data string) Settings {
	s := Defaults(Everything())
	s.HTTP, s.GRPC, s.Data, s.RateLimit = "127.0.0.1:0", "127.0.0.1:0", data, 0
	return s
}

// userDataFolder follows each system's convention, and is "" if there is no home folder.
func userDataFolder() string {
	home, _ := os.UserHomeDir()
	switch {
	case filepath.IsAbs(os.Getenv("XDG_DATA_HOME")):
		return filepath.Join(os.Getenv("XDG_DATA_HOME"), "parlor")
	case home == "":
		return ""
	case runtime.GOOS == "windows":
		return filepath.Join(home, "AppData", "Local", "parlor")
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "parlor")
	default:
		return filepath.Join(home, ".local", "share", "parlor")
	}
}

// KeyFolder returns the keys that sign and verify tokens.
func (s Settings) KeyFolder() auth.Keys {
	return auth.Keys(cmp.Or(s.Keys, filepath.Join(s.Data, "keys")))
}

// Store returns where the services keep their data.
func (s Settings) Store() store.Location {
	return store.Location{Dir: s.Data, URL: s.DatabaseURL, DirectURL: s.DatabaseDirectURL, SchemaPrefix: s.SchemaPrefix}
}

// schemaPrefix leaves room for a service's name in the 63 bytes of a PostgreSQL identifier.
var schemaPrefix = regexp.MustCompile(`^[A-Za-z0-9_-]{0,40}$`)

func (s Settings) checkStore() error {
	switch {
	case s.DatabaseURL == "" && s.DatabaseDirectURL != "":
		return errors.New("--database-direct-url goes with --database-url, which is not given")
	case s.DatabaseURL == "" && s.SchemaPrefix != "":
		return errors.New("--schema-prefix goes with --database-url, which is not given")
	case !schemaPrefix.MatchString(s.SchemaPrefix) || strings.HasPrefix(s.SchemaPrefix, "pg_"):
		return fmt.Errorf("--schema-prefix is %q; it may have up to 40 letters, digits, dashes and underscores, and not begin with pg_", s.SchemaPrefix)
	}
	for _, name := range s.StartAfresh {
		if name != AfreshKeys && !slices.ContainsFunc(apis, func(api API) bool { return api.Name == name }) {
			return fmt.Errorf("--start-afresh has %q, which is neither %s nor a service, such as %s", name, AfreshKeys, playersAPI.Name)
		}
	}
	return nil
}

func (s Settings) check(plan Plan) error {
	needsData := len(plan.Services) > 0 && s.Keys == "" || plan.storesData() && s.DatabaseURL == ""
	if needsData && s.Data == "" {
		return errors.New("there is no home folder to keep data in; name a folder with --data")
	}
	if s.LogFormat != "text" && s.LogFormat != "json" {
		return fmt.Errorf("--log-format is %q, not text or json", s.LogFormat)
	}
	if s.TableMiB < 4 || s.TableMiB > 1<<20 {
		return fmt.Errorf("--table-mb must be between 4 and %d", 1<<20)
	}
	if s.Episodes.Open < 1 || s.Episodes.Idle <= 0 {
		return errors.New("--episodes and --episode-idle must be above 0")
	}
	if err := s.checkGateway(); err != nil {
		return err
	}
	for flag, value := range map[string]float64{
		"rate-limit": s.RateLimit, "guest-limit": s.GuestLimit, "searches": float64(s.Searches),
		"open-games": float64(s.OpenGames), "backend-open-games": float64(s.BackendOpenGames),
		"abandon-after": s.AbandonAfter.Hours(), "keep-finished": s.KeepFinished.Hours(),
	} {
		if inRange := value >= 0 && value <= math.MaxInt32; !inRange {
			return fmt.Errorf("--%s must be between 0 and %d", flag, math.MaxInt32)
		}
	}
	return s.checkStore()
}
