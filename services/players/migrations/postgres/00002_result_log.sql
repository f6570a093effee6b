-- +goose Up
-- parlor: only adds

ALTER TABLE players ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN name_locked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN banned BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX players_by_realm ON players (realm, id) WHERE present;
CREATE INDEX players_moderated ON players (realm, id) WHERE hidden OR name_locked OR banned;

-- History is also the log of results: see resultlog.go. These are NULL until a row has been logged.
ALTER TABLE history ADD COLUMN number BIGINT; -- the same for both sides of a game
ALTER TABLE history ADD COLUMN realm TEXT;
ALTER TABLE history ADD COLUMN verdict INTEGER; -- only if the game counts for records
ALTER TABLE history ADD COLUMN rating INTEGER; -- after the game, only if it changed ratings
ALTER TABLE history ADD COLUMN deviation INTEGER;
CREATE INDEX history_unlogged ON history (end_time, game_id, kind) WHERE number IS NULL;
CREATE INDEX history_in_order ON history (realm, number) WHERE number IS NOT NULL;
CREATE INDEX history_of_ratings ON history (player, kind, number) WHERE rating IS NOT NULL;

-- FALSE if an older replica made the deletion, which leaves the player in the tables below.
ALTER TABLE deletions ADD COLUMN swept BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX deletions_unswept ON deletions (number) WHERE NOT swept;

-- The newest revocation and settings of each realm, and the newest ban and locked name of each player.
CREATE TABLE restrictions (
    realm       TEXT NOT NULL,
    player      TEXT NOT NULL, -- empty for the realm as a whole
    number      BIGINT NOT NULL,
    revoke_time BIGINT,
    banned      BOOLEAN NOT NULL,
    locked_name TEXT,
    settings    BYTEA, -- a realm's own, as protobuf
    PRIMARY KEY (realm, player)
);
CREATE INDEX restrictions_in_order ON restrictions (number);
CREATE INDEX restrictions_of_realms ON restrictions (realm) WHERE player = '';

CREATE TABLE ratings (
    player     TEXT COLLATE "C" NOT NULL,
    kind       INTEGER NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games      INTEGER NOT NULL,
    last_time  BIGINT NOT NULL,
    PRIMARY KEY (player, kind)
);

-- What each player has added to daily_totals, so that it is added once and can be taken out again.
CREATE TABLE daily_plays (
    player   TEXT COLLATE "C" NOT NULL,
    kind     INTEGER NOT NULL,
    day      TEXT COLLATE "C" NOT NULL,
    finished BOOLEAN NOT NULL DEFAULT FALSE,
    solved   BOOLEAN NOT NULL DEFAULT FALSE,
    seconds  BIGINT NOT NULL DEFAULT 0,
    hints    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, kind, day)
);

CREATE TABLE daily_totals (
    realm    TEXT NOT NULL,
    day      TEXT COLLATE "C" NOT NULL,
    kind     INTEGER NOT NULL,
    starts   INTEGER NOT NULL,
    finishes INTEGER NOT NULL,
    solves   INTEGER NOT NULL,
    hints    INTEGER NOT NULL,
    hinted   INTEGER NOT NULL,
    seconds  BIGINT NOT NULL, -- the sum over all solves
    median   BIGINT NOT NULL,
    times    TEXT NOT NULL, -- JSON: how many solves took each time, in seconds rounded down to two digits
    PRIMARY KEY (realm, day, kind)
);

CREATE TABLE webhooks (
    id          TEXT COLLATE "C" PRIMARY KEY,
    realm       TEXT NOT NULL,
    url         TEXT NOT NULL,
    enabled     BOOLEAN NOT NULL,
    create_time BIGINT NOT NULL,
    secret      TEXT NOT NULL,
    old_secret  TEXT NOT NULL DEFAULT '',
    old_until   BIGINT NOT NULL DEFAULT 0,
    rotation_id TEXT NOT NULL DEFAULT '' -- the request id of the last rotation
);
CREATE INDEX webhooks_by_realm ON webhooks (realm);

-- A delivery names its result by number and holds nothing of it, so a player's deletion needs no pass here.
CREATE TABLE deliveries (
    webhook      TEXT COLLATE "C" NOT NULL,
    number       BIGINT NOT NULL,
    state        INTEGER NOT NULL,
    due_at       BIGINT, -- NULL unless pending
    attempts     INTEGER NOT NULL DEFAULT 0,
    attempt_time BIGINT NOT NULL DEFAULT 0,
    status       INTEGER NOT NULL DEFAULT 0,
    error        TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (webhook, number)
);
CREATE INDEX deliveries_by_due ON deliveries (webhook, due_at, number) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_ended ON deliveries (attempt_time) WHERE due_at IS NULL;

-- A guest's link code and recovery key. Only their hashes are kept.
CREATE TABLE passes (
    player      TEXT COLLATE "C" NOT NULL,
    purpose     TEXT NOT NULL,
    hash        BYTEA NOT NULL UNIQUE,
    expire_time BIGINT NOT NULL,
    PRIMARY KEY (player, purpose)
);
