-- +goose Up

-- The twin of the SQLite schema, which has the comments.
CREATE TABLE games (
    number     BIGINT PRIMARY KEY,
    id         TEXT NOT NULL,
    revision   BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    due_at     BIGINT NOT NULL,
    data       BYTEA NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX games_by_due ON games (due_at);

CREATE TABLE listings (
    audience  TEXT COLLATE "C" NOT NULL,
    game      BIGINT NOT NULL,
    state     INTEGER NOT NULL,
    closed_at BIGINT NOT NULL,
    label     BYTEA,
    PRIMARY KEY (audience, game)
);
CREATE INDEX listings_by_close ON listings (audience, closed_at, game, state);
CREATE INDEX listings_by_label ON listings (audience, label, game) WHERE label IS NOT NULL;

CREATE TABLE receipts (
    key      BYTEA PRIMARY KEY,
    game     BIGINT NOT NULL,
    previous BYTEA,
    digest   BYTEA,
    reply    BYTEA
);

CREATE TABLE dailies (
    realm TEXT NOT NULL,
    day   TEXT NOT NULL,
    data  BYTEA NOT NULL,
    PRIMARY KEY (realm, day)
);

CREATE TABLE deletions (
    number      BIGINT PRIMARY KEY,
    realm       TEXT NOT NULL,
    player      TEXT NOT NULL,
    delete_time BIGINT NOT NULL,
    settled_at  BIGINT NOT NULL,
    due_at      BIGINT
);
CREATE INDEX deletions_by_due ON deletions (due_at) WHERE due_at IS NOT NULL;
