package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/parlor/parlor/internal/periodic"
)

const (
	// statementTimeout ends a wait on a server that otherwise answers, such as for a lock or for a standby.
	statementTimeout = 20 * time.Second
	connectTimeout   = 5 * time.Second
	// defaultPoolSize lets commits overlap, and keeps five services within a stock server's
	// hundred connections. The URL's pool_max_conns overrides it.
	defaultPoolSize = 8
)

type postgresDB struct {
	postgresQuerier
	*notices
	*batcher

	// schema is quoted for SQL.
	schema   string
	pool     *pgxpool.Pool
	watchdog *watchdog
	// direct is nil if the pool's URL serves for migrations and notices too.
	direct       *pgx.ConnConfig
	stopWatchdog func()
}

func openPostgres(ctx context.Context, location Location, name string, migrations fs.FS) (DB, error) {
	schema := location.SchemaPrefix + name
	db, err := connectPostgres(ctx, location, schema)
	if err == nil {
		if err = db.migrate(ctx, schema, migrations); err == nil {
			return db, nil
		}
		err = errors.Join(err, db.Close())
	}
	return nil, fmt.Errorf("open the PostgreSQL schema %s: %w", schema, err)
}

func connectPostgres(ctx context.Context, location Location, schema string) (*postgresDB, error) {
	log := location.log().With("schema", schema)
	config, err := parseURL(location.URL, "the database URL", log)
	if err != nil {
		return nil, err
	}
	db := &postgresDB{
		schema:   pgx.Identifier{schema}.Sanitize(),
		watchdog: &watchdog{hosts: eachHost(config.ConnConfig), breaker: newBreaker(), log: log},
	}
	if location.DirectURL != "" {
		direct, err := parseURL(location.DirectURL, "the direct database URL", log)
		if err != nil {
			return nil, err
		}
		db.direct = direct.ConnConfig
	}
	db.watchdog.breaker.protect(config.ConnConfig)
	config.BeforeConnect = func(_ context.Context, config *pgx.ConnConfig) error {
		db.watchdog.aim(config)
		return nil
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error { return session{conn, db.schema}.setUp(ctx) }
	if err := db.watchdog.findPrimary(ctx, false); err != nil {
		return nil, err
	}
	if db.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config); err != nil {
		return nil, errors.Join(err, db.watchdog.probe.Close(ctx))
	}
	db.stopWatchdog = periodic.InBackground(func(ctx context.Context) { db.watchdog.run(ctx, db.pool.Reset) })
	db.postgresQuerier = postgresQuerier{db.sendOnAnySession}
	db.batcher = &batcher{send: db.sendOnAnySession}
	db.notices = newNotices(db, schema, log)
	return db, nil
}

func parseURL(url, what string, log *slog.Logger) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's message can quote the password.
		return nil, errors.New(what + " is malformed; its form is postgres://user:password@host:5432/database")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultPoolSize
	}
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	if conn.RuntimeParams["search_path"] != "" || strings.Contains(conn.RuntimeParams["options"], "search_path") {
		log.Warn("the search_path in " + what + " is ignored: each service has its own schema, which --schema-prefix can rename")
		delete(conn.RuntimeParams, "search_path")
	}
	// A standby is of no use, whatever the URL's target_session_attrs allows.
	conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	// This keeps pgx from preparing statements by itself; a session does so where that is safe.
	conn.DefaultQueryExecMode = pgx.QueryExecModeExec
	return config, nil
}

// connectDirectly opens a session outside the pool, which the caller must close.
func (db *postgresDB) connectDirectly(ctx context.Context) (session, error) {
	config := db.watchdog.primary.Load().Copy()
	if db.direct != nil {
		config = db.direct.Copy()
	}
	db.watchdog.breaker.protect(config)
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return session{}, err
	}
	s := session{conn, db.schema}
	if err := s.setUp(ctx); err != nil {
		return session{}, errors.Join(err, conn.Close(ctx))
	}
	return s, nil
}

func (db *postgresDB) migrate(ctx context.Context, schema string, migrations fs.FS) error {
	s, err := db.connectDirectly(ctx)
	if err != nil {
		return err
	}
	defer s.conn.Close(ctx)
	runScript := func(script string) error {
		_, err := s.conn.Exec(ctx, script)
		return err
	}
	err = s.transact(ctx, func() error {
		if _, err := s.conn.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtext('parlor'), hashtext($1))", schema); err != nil {
			return err
		}
		// Asking first lets a role that was given its schema do without the right to create one.
		var exists bool
		if err := s.conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1)", schema).Scan(&exists); err != nil {
			return err
		}
		if !exists {
			if err := runScript("CREATE SCHEMA " + db.schema); err != nil {
				return err
			}
		}
		return migrator{"postgres", postgresQuerier{s.send}, runScript}.migrate(ctx, migrations)
	})
	if err != nil || db.direct == nil {
		return err
	}
	if _, err := db.Exec(ctx, "SELECT FROM schema_additions"); err != nil {
		return fmt.Errorf("the database URL and the direct one must lead to the same database, as the same role: %w", err)
	}
	return nil
}

func (db *postgresDB) withSession(ctx context.Context, use func(session) error) error {
	return db.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error { return use(session{conn.Conn(), db.schema}) })
}

func (db *postgresDB) sendOnAnySession(ctx context.Context, statements []Statement, read func(pgx.BatchResults) error) error {
	return db.withSession(ctx, func(s session) error { return s.send(ctx, statements, read) })
}

func (db *postgresDB) Write(ctx context.Context, change func(Querier) error) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	return refuseIfTransient(db.withSession(ctx, func(s session) error {
		return s.transact(ctx, func() error { return change(postgresQuerier{s.send}) })
	}))
}

func (db *postgresDB) Ping(ctx context.Context) error { return refuseIfTransient(db.pool.Ping(ctx)) }

// Close stops the watchdog last, because only the breaker ends the pool's wait for a frozen server.
func (db *postgresDB) Close() error {
	db.stopPublishing()
	db.pool.Close()
	db.stopWatchdog()
	return nil
}
