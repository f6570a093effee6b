-- What every service's database has beside its own tables. This runs at each start.

-- The migrations that a program must know in order to start. The name and the columns are those of
-- the goose library, with which the first release reads it.
CREATE TABLE IF NOT EXISTS goose_db_version (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    version_id INTEGER NOT NULL,
    is_applied INTEGER NOT NULL,
    tstamp     TIMESTAMP DEFAULT (datetime('now'))
);

-- The migrations that only added, which a program need not know.
CREATE TABLE IF NOT EXISTS schema_additions (version INTEGER PRIMARY KEY);

-- Empty, but for the moment in which writable.go tries whether writes work again.
CREATE TABLE IF NOT EXISTS trial_writes (filler BLOB NOT NULL);

-- The public keys with which this database has been served, by which a replica with others is known.
CREATE TABLE IF NOT EXISTS known_keys (number INTEGER PRIMARY KEY, public_key BLOB NOT NULL);
