-- +goose Up
-- parlor: only adds

-- The twin of the SQLite table, which has the comments.
CREATE TABLE seeks (
    number     BIGINT PRIMARY KEY,
    id         TEXT NOT NULL,
    pool       BYTEA NOT NULL,
    ticket     BIGINT NOT NULL,
    player     TEXT NOT NULL,
    rating     INTEGER NOT NULL,
    doubt      INTEGER NOT NULL,
    since      BIGINT NOT NULL,
    wait_limit BIGINT NOT NULL,
    gone_at    BIGINT NOT NULL,
    UNIQUE (pool, ticket),
    UNIQUE (player, pool)
);
