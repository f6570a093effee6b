-- +goose Up

-- Times are Unix microseconds. Kinds, levels and opponents are the protos' enum numbers.

-- A deleted player leaves a row with only delete_time, by which a late result is known.
CREATE TABLE players (
    id          TEXT PRIMARY KEY,
    realm       TEXT NOT NULL,
    user_id     TEXT NOT NULL,
    name        TEXT, -- NULL until first named
    present     BOOLEAN NOT NULL,
    delete_time BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE history (
    player   TEXT NOT NULL,
    kind     INTEGER NOT NULL,
    game_id  TEXT NOT NULL,
    end_time BIGINT NOT NULL,
    opponent TEXT,
    entry    BLOB NOT NULL, -- a HistoryEntry without the opponent's id and name
    PRIMARY KEY (player, kind, game_id)
) WITHOUT ROWID;
CREATE INDEX history_by_time ON history (player, end_time, game_id, kind);
CREATE INDEX history_by_opponent ON history (opponent) WHERE opponent IS NOT NULL;

CREATE TABLE records (
    player       TEXT NOT NULL,
    kind         INTEGER NOT NULL,
    mode         TEXT NOT NULL,
    opponent     INTEGER NOT NULL,
    bot_level    INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    best_score   INTEGER NOT NULL,
    best_time    BIGINT,
    fewest_moves INTEGER,
    PRIMARY KEY (player, kind, mode, opponent, bot_level)
) WITHOUT ROWID;

-- See board.go for the three tables of leaderboards.
CREATE TABLE boards (
    id    INTEGER PRIMARY KEY,
    realm TEXT NOT NULL,
    kind  INTEGER NOT NULL,
    day   TEXT NOT NULL, -- empty for all time
    size  INTEGER NOT NULL,
    UNIQUE (realm, kind, day)
);

CREATE TABLE board_entries (
    player   TEXT NOT NULL,
    board    BIGINT NOT NULL,
    sort_key BIGINT NOT NULL,
    score    INTEGER NOT NULL,
    solved   INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    hints    INTEGER NOT NULL,
    PRIMARY KEY (player, board)
) WITHOUT ROWID;
CREATE INDEX board_entries_in_order ON board_entries (board, sort_key, player);

CREATE TABLE board_counts (
    board   BIGINT NOT NULL,
    shift   INTEGER NOT NULL,
    bucket  BIGINT NOT NULL,
    entries INTEGER NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) WITHOUT ROWID;

CREATE TABLE deletions (
    number      BIGINT PRIMARY KEY,
    realm       TEXT NOT NULL,
    player      TEXT NOT NULL,
    delete_time BIGINT NOT NULL
);

-- One row. Its lock makes deletions commit in the order of their numbers, so a reader skips none.
CREATE TABLE last_deletion (number BIGINT NOT NULL);
INSERT INTO last_deletion (number) VALUES (0);
