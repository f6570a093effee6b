-- +goose Up
-- parlor: only adds

-- This service's copy of the players service's log of revocations, bans, locked names and realms' settings.
CREATE TABLE restrictions (
    realm       TEXT NOT NULL,
    player      TEXT NOT NULL, -- empty for the realm as a whole
    number      BIGINT NOT NULL,
    revoke_time BIGINT,
    banned      BOOLEAN NOT NULL,
    locked_name TEXT,
    settings    BLOB, -- a realm's own, as protobuf
    PRIMARY KEY (realm, player)
);
CREATE INDEX restrictions_in_order ON restrictions (number);
