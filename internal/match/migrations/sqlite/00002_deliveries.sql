-- +goose Up
-- parlor: only adds

-- The finished games whose results the players service has yet to get. They wait apart from the
-- games' own due work, so that an outage of that service holds up no bot and no deadline.
CREATE TABLE deliveries (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    due_at     INTEGER NOT NULL
);
CREATE INDEX deliveries_by_due ON deliveries (due_at);
