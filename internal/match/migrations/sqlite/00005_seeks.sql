-- +goose Up
-- parlor: only adds

-- The games that wait for anyone. pool is a digest of the realm and the settings, and ticket a place in
-- that pool's line. The seeker counts as present until gone_at, which each of their reads moves on.
CREATE TABLE seeks (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL,
    pool       BLOB NOT NULL,
    ticket     INTEGER NOT NULL,
    player     TEXT NOT NULL,
    rating     INTEGER NOT NULL,
    doubt      INTEGER NOT NULL,
    since      INTEGER NOT NULL,
    wait_limit INTEGER NOT NULL,
    gone_at    INTEGER NOT NULL,
    UNIQUE (pool, ticket),
    UNIQUE (player, pool)
);
