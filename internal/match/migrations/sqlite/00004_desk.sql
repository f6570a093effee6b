-- +goose Up
-- parlor: only adds

-- A day is fixed once it is begun. An older release stores a puzzle only for a reader, hence the default.
ALTER TABLE dailies ADD COLUMN begun BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE dailies ADD COLUMN chosen BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE dailies ADD COLUMN settings BLOB; -- what the puzzle was dealt from: a create request, as protobuf

-- The settings with which a realm's puzzles are drawn. Sunday is 0.
CREATE TABLE weekdays (
    realm    TEXT NOT NULL,
    weekday  INTEGER NOT NULL,
    settings BLOB,
    PRIMARY KEY (realm, weekday)
);
