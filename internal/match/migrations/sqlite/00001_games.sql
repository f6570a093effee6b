-- +goose Up

-- number is the first half of id, and how other tables name a game. Times are microseconds since 1970.
-- revision guards every write; data is the game as JSON.
CREATE TABLE games (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL,
    revision   INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    due_at     INTEGER NOT NULL,
    data       BLOB NOT NULL
);
CREATE INDEX games_by_due ON games (due_at);

-- One row for each list that a game is in. An ordinary move changes none of them.
CREATE TABLE listings (
    audience  TEXT NOT NULL,
    game      INTEGER NOT NULL,
    state     INTEGER NOT NULL,
    closed_at INTEGER NOT NULL,
    label     BLOB,
    PRIMARY KEY (audience, game)
) WITHOUT ROWID;
CREATE INDEX listings_by_close ON listings (audience, closed_at, game, state);
CREATE INDEX listings_by_label ON listings (audience, label, game) WHERE label IS NOT NULL;

-- What has been done under each request id, and each player's claim on a day's puzzle.
-- previous chains one player's receipts in one game, which spares every move a second index.
CREATE TABLE receipts (
    key      BLOB PRIMARY KEY,
    game     INTEGER NOT NULL,
    previous BLOB,
    digest   BLOB,
    reply    BLOB
) WITHOUT ROWID;

CREATE TABLE dailies (
    realm TEXT NOT NULL,
    day   TEXT NOT NULL,
    data  BLOB NOT NULL,
    PRIMARY KEY (realm, day)
);

-- The copy of the players service's log; see internal/deletion. due_at is NULL once a player is erased for good.
CREATE TABLE deletions (
    number      INTEGER PRIMARY KEY,
    realm       TEXT NOT NULL,
    player      TEXT NOT NULL,
    delete_time INTEGER NOT NULL,
    settled_at  INTEGER NOT NULL,
    due_at      INTEGER
);
CREATE INDEX deletions_by_due ON deletions (due_at) WHERE due_at IS NOT NULL;
