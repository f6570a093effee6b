package system

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // --time-zone must work in an empty container, and on Windows

	"github.com/spf13/pflag"
)

// AddFlags adds a flag for each setting that the plan uses.
func (s *Settings) AddFlags(plan Plan, flags *pflag.FlagSet) {
	s.commonFlags(flags)
	if plan.Gateway {
		s.gatewayFlags(flags)
	}
	if len(plan.Services) > 0 {
		s.serviceFlags(flags)
	}
	if plan.storesData() {
		s.storeFlags(flags)
	}
	if slices.ContainsFunc(plan.Services, func(service Service) bool { return service.searches }) {
		flags.IntVar(&s.Searches, "searches", s.Searches, "searches to run at once (default one for each core)")
	}
	for _, service := range plan.Services {
		if service.flags != nil {
			// Services share flags, and AddFlagSet skips those that are there already.
			own := pflag.NewFlagSet(service.Name, pflag.ContinueOnError)
			service.flags(s, own)
			flags.AddFlagSet(own)
		}
	}
	peers := plan.peers()
	for _, api := range peers {
		address := s.Addresses[api.Name]
		flags.StringVar(address, api.Name+"-address", *address, "`host:port` of the "+api.Name+" service, or several joined by commas")
	}
	if len(peers) > 0 {
		flags.StringVar(&s.TLSCA, "tls-ca", s.TLSCA, "call the other services over TLS, trusting the authorities in this PEM `file`")
	}
}

// AddFolderFlags adds --data and --keys, for commands that work on a server's files.
func (s *Settings) AddFolderFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.Data, "data", s.Data, "`folder` for the SQLite files and the keys")
	flags.StringVar(&s.Keys, "keys", s.Keys, "`folder` of the keys that sign and verify tokens (default keys in --data)")
}

func (s *Settings) commonFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.Admin, "admin", s.Admin, "`address` for /metrics and /debug/pprof (default off)")
	flags.TextVar(&s.LogLevel, "log-level", s.LogLevel, "least `level` to log: debug (every call), info, warn or error")
	flags.StringVar(&s.LogFormat, "log-format", s.LogFormat, "`format` of the log: text or json")
	flags.StringVar(&s.OTLPEndpoint, "otlp-endpoint", s.OTLPEndpoint, "`URL` of an OTLP/gRPC collector for traces (default off)")
	flags.StringVar(&s.TLSCert, "tls-cert", s.TLSCert, "serve TLS with the certificate chain in this PEM `file`")
	flags.StringVar(&s.TLSKey, "tls-key", s.TLSKey, "PEM `file` with the key of --tls-cert")
	flags.Float64Var(&s.RateLimit, "rate-limit", s.RateLimit,
		"calls a second for each player, and for each address without a token; 0 turns off every such limit")
}

func (s *Settings) gatewayFlags(flags *pflag.FlagSet) {
	s.episodeFlags(flags)
	flags.StringVar(&s.HTTP, "http", s.HTTP, "`address` for REST and the web client")
	flags.StringVar(&s.BasePath, "base-path", s.BasePath, "`path`, such as /games, under which every HTTP route is served (default none)")
	flags.StringSliceVar(&s.EmbedOrigins, "embed-origins", s.EmbedOrigins, "`origins` whose pages may embed the games, or * for any (default none)")
	flags.StringVar(&s.WebFolder, "web-dir", s.WebFolder, "`folder` with a site's own lines and look for the web client (default none)")
	flags.StringSliceVar(&s.Origins, "cors-origins", s.Origins, "`origins` whose pages may call the API, or * for any (default none)")
	flags.Func("trusted-proxies", "`addresses` or CIDR ranges whose X-Forwarded-For is believed (default none)", addNetworks(&s.TrustedProxies))
	flags.Float64Var(&s.GuestLimit, "guest-limit", s.GuestLimit, "guests that one address may make in a minute; 0 is no limit")
}

func (s *Settings) serviceFlags(flags *pflag.FlagSet) {
	s.AddFolderFlags(flags)
	flags.StringVar(&s.GRPC, "grpc", s.GRPC, "`address` for gRPC")
	flags.BoolVar(&s.RequireToken, "require-token", s.RequireToken, "refuse stateless calls, such as solve and analyze, without a token")
}

// AddDatabaseFlags adds those that say where a server's PostgreSQL is.
func (s *Settings) AddDatabaseFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.DatabaseURL, "database-url", s.DatabaseURL, "keep data in PostgreSQL at this `URL` instead of SQLite")
	flags.StringVar(&s.DatabaseDirectURL, "database-direct-url", s.DatabaseDirectURL,
		"`URL` that avoids a pooler, for migrations and change notices (default --database-url)")
	flags.StringVar(&s.SchemaPrefix, "schema-prefix", s.SchemaPrefix, "`text` to put before the name of each service's schema (default none)")
}

func (s *Settings) storeFlags(flags *pflag.FlagSet) {
	s.AddDatabaseFlags(flags)
	flags.StringSliceVar(&s.StartAfresh, "start-afresh", s.StartAfresh,
		"`names` of what is lost and may begin anew: keys, or a service's SQLite database, such as memory")
	flags.Func("time-zone", "`zone` in which the day of the daily puzzles turns (default UTC)", func(name string) (err error) {
		s.Calendar.Zone, err = time.LoadLocation(name)
		return err
	})
}

func (s *Settings) episodeFlags(flags *pflag.FlagSet) {
	flags.IntVar(&s.Episodes.Open, "episodes", s.Episodes.Open, "episodes of each game that may be open at once")
	flags.DurationVar(&s.Episodes.Idle, "episode-idle", s.Episodes.Idle, "close an episode whose agent has been silent for this long")
}

func (s *Settings) gameFlags(flags *pflag.FlagSet) {
	s.episodeFlags(flags)
	flags.IntVar(&s.OpenGames, "open-games", s.OpenGames, "unfinished games of each kind that a player may have; 0 is no limit")
	flags.IntVar(&s.BackendOpenGames, "backend-open-games", s.BackendOpenGames, "the same for each user that a backend acts for")
	flags.DurationVar(&s.AbandonAfter, "abandon-after", s.AbandonAfter, "end a game that nobody has touched for this long; 0 is never")
	flags.DurationVar(&s.KeepFinished, "keep-finished", s.KeepFinished, "purge a finished game after this long (default never)")
}

func (s *Settings) playersFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.NoGuests, "no-guests", s.NoGuests, "make no guests, so that only backends and their users can play")
	flags.Func("webhook-networks", "private `addresses` or CIDR ranges that webhooks may call (default none)", addNetworks(&s.WebhookNetworks))
}

func (s *Settings) connect4AIFlags(flags *pflag.FlagSet) {
	flags.IntVar(&s.TableMiB, "table-mb", s.TableMiB, "size in MiB of the Connect 4 solver's table, all of which the first search may claim")
}

// addNetworks returns the parser of a flag that lists addresses and ranges.
func addNetworks(networks *[]netip.Prefix) func(list string) error {
	return func(list string) error {
		for _, entry := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
			network, err := netip.ParsePrefix(entry)
			if err != nil {
				address, err := netip.ParseAddr(entry)
				if err != nil {
					return errors.New("want addresses or ranges, such as 10.0.0.1,172.16.0.0/12")
				}
				network = netip.PrefixFrom(address, address.BitLen())
			}
			*networks = append(*networks, network)
		}
		return nil
	}
}
