package system

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/store"
)

// databases returns the names of the plan's services that store data.
func (plan Plan) databases() []string {
	var names []string
	for _, service := range plan.Services {
		if !service.stateless {
			names = append(names, service.Name)
		}
	}
	return names
}

func (p *Process) usesSQLite() bool { return p.plan.storesData() && p.settings.DatabaseURL == "" }

// checkDataFolder refuses to put a new SQLite database in the place of a lost one, unless it is told to.
func (p *Process) checkDataFolder(ctx context.Context) error {
	if !p.usesSQLite() {
		return nil
	}
	inventory := store.Inventory{Dir: p.settings.Data}
	lost, err := inventory.Lost(ctx, p.plan.databases()...)
	if err != nil {
		return fmt.Errorf("%w. If the file is damaged, restore the folder from a backup, as docs/backup.md shows", err)
	}
	var paths []string
	for _, name := range lost {
		paths = append(paths, store.SQLitePath(p.settings.Data, name))
	}
	if slices.ContainsFunc(lost, func(name string) bool { return !slices.Contains(p.settings.StartAfresh, name) }) {
		return fmt.Errorf("missing or empty: %s. Restore the folder from a backup, as docs/backup.md shows. "+
			"To go on without what was lost, start the server once with --start-afresh %s; to begin with nothing, move the folder aside",
			strings.Join(paths, ", "), strings.Join(lost, ","))
	}
	for _, path := range paths {
		p.log.Warn("a lost database starts afresh", "file", path)
	}
	if err := inventory.Begin(); err != nil {
		return fmt.Errorf("make the data folder: %w", err)
	}
	return nil
}

// store returns where the process's services keep their data, with the checks that each database must pass.
func (p *Process) store() store.Location {
	location := p.settings.Store()
	location.Log = p.log
	location.Admit = func(ctx context.Context, name string, db store.DB) error {
		if err := p.admitKeys(ctx, name, db); err != nil || !p.usesSQLite() {
			return err
		}
		return p.occupyFile(name)
	}
	return location
}

func (p *Process) occupyFile(name string) error {
	inventory := store.Inventory{Dir: p.settings.Data}
	if err := inventory.Add(name); err != nil {
		return err
	}
	shared, leave := inventory.Occupy(name)
	p.onStop(leave)
	if shared {
		p.log.Warn("another server is using this SQLite file. That is safe but slow: replicas belong on PostgreSQL",
			"file", store.SQLitePath(p.settings.Data, name))
	}
	return nil
}

// DataPlace says where the process keeps games and players, without any password, or "" if it keeps none.
func (p *Process) DataPlace() string {
	switch {
	case !p.plan.storesData():
		return ""
	case p.settings.DatabaseURL == "":
		return p.settings.Data
	}
	if parsed, err := url.Parse(p.settings.DatabaseURL); err == nil && parsed.Host != "" {
		return parsed.Scheme + "://" + parsed.Host + parsed.Path
	}
	return "PostgreSQL"
}
