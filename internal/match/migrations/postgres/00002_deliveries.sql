-- +goose Up
-- parlor: only adds

-- The twin of the SQLite table, which has the comments.
CREATE TABLE deliveries (
    number     BIGINT PRIMARY KEY,
    id         TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    due_at     BIGINT NOT NULL
);
CREATE INDEX deliveries_by_due ON deliveries (due_at);
