#pragma once

#include <array>
#include <cstdint>

namespace tacit::workspace {

/// "tact", in the database's header.
inline constexpr std::int64_t application_id = 0x74616374;

/// The scripts that lead to each format from the one before, and so all together to a new database.
/// A released one never changes. Times are seconds since 1970 in UTC. What a request leaves out is
/// NULL.
inline constexpr std::array migrations{
    R"sql(
-- Decisions that were recorded together share a batch.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    effect TEXT NOT NULL CHECK (effect IN ('allow', 'deny')),
    subject TEXT, action TEXT, target TEXT, resource TEXT, purpose TEXT,
    time INTEGER, lat REAL, lon REAL,
    file TEXT, line INTEGER,
    recorded INTEGER NOT NULL DEFAULT (unixepoch()), batch INTEGER NOT NULL);
CREATE UNIQUE INDEX requests ON decisions (
    ifnull(time, ''), ifnull(subject, ''), ifnull(action, ''), ifnull(target, ''),
    ifnull(resource, ''), ifnull(purpose, ''), ifnull(lat, ''), ifnull(lon, ''));

-- Where the owner was, to within how many metres, and for how long from then on.
CREATE TABLE fixes (
    time INTEGER PRIMARY KEY, lat REAL NOT NULL, lon REAL NOT NULL,
    accuracy REAL NOT NULL, seconds INTEGER NOT NULL);

-- The files that were recorded, as digests of their names and of their decisions.
CREATE TABLE imports (name INTEGER, digest INTEGER, PRIMARY KEY (digest, name)) WITHOUT ROWID;

-- The zones or offsets in which times were given, for a policy that names none yet.
CREATE TABLE zones (name TEXT PRIMARY KEY) WITHOUT ROWID;

-- Every text that policy.pl has had. An undo names the version to which it went back.
CREATE TABLE versions (
    number INTEGER PRIMARY KEY,
    time INTEGER NOT NULL DEFAULT (unixepoch()),
    event TEXT NOT NULL, summary TEXT NOT NULL, suggestion TEXT, back_to INTEGER,
    text BLOB NOT NULL);

-- What the owner was shown. Changes, basis and witnesses are Prolog terms.
CREATE TABLE suggestions (
    id TEXT PRIMARY KEY, summary TEXT NOT NULL,
    changes TEXT NOT NULL, basis TEXT NOT NULL, witnesses TEXT NOT NULL,
    rejected INTEGER, rejected_in_version INTEGER);

-- The mixture component from which some cuboids were drawn, as Prolog terms.
CREATE TABLE components (cuboids TEXT PRIMARY KEY, component TEXT NOT NULL);
)sql",
    R"sql(
-- The questions that were put to the owner or listed, so that a decision on one is known for an answer.
CREATE TABLE questions (
    subject TEXT, action TEXT, target TEXT, resource TEXT, purpose TEXT,
    time INTEGER, lat REAL, lon REAL,
    recorded INTEGER NOT NULL DEFAULT (unixepoch()), skipped INTEGER NOT NULL DEFAULT 0);
CREATE UNIQUE INDEX asked ON questions (
    ifnull(time, ''), ifnull(subject, ''), ifnull(action, ''), ifnull(target, ''),
    ifnull(resource, ''), ifnull(purpose, ''));

-- What else a request carries, as a JSON object of texts.
ALTER TABLE decisions ADD COLUMN attributes TEXT;
DROP INDEX requests;
CREATE UNIQUE INDEX requests ON decisions (
    ifnull(time, ''), ifnull(subject, ''), ifnull(action, ''), ifnull(target, ''),
    ifnull(resource, ''), ifnull(purpose, ''), ifnull(lat, ''), ifnull(lon, ''),
    ifnull(attributes, ''));

-- The places that the recorded histories name.
CREATE TABLE places (
    name TEXT PRIMARY KEY,
    south REAL NOT NULL, west REAL NOT NULL, north REAL NOT NULL, east REAL NOT NULL) WITHOUT ROWID;

-- A row for each time that the owner forgot something, with the times of any fixes that went.
CREATE TABLE erasures (first_fix INTEGER, last_fix INTEGER);

-- A digest of the file's folder, or 0 once the file has been recorded with other contents.
ALTER TABLE imports ADD COLUMN folder INTEGER;
CREATE INDEX import_names ON imports (name);

-- The requests that met an ask rule in the server. Each waits for a week, and an answer stands for
-- like requests until it expires. Attributes are a JSON object of texts.
CREATE TABLE asks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT, action TEXT, target TEXT, resource TEXT, purpose TEXT, attributes TEXT NOT NULL,
    time INTEGER, lat REAL, lon REAL,
    recorded INTEGER NOT NULL DEFAULT (unixepoch()),
    expires INTEGER NOT NULL DEFAULT (unixepoch() + 7 * 86400),
    answer TEXT CHECK (answer IN ('once', 'no')));

-- What the server decided, and how many times, and whether the owner has since said otherwise.
CREATE TABLE accesses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    effect TEXT NOT NULL CHECK (effect IN ('allow', 'deny')),
    subject TEXT, action TEXT, target TEXT, resource TEXT, purpose TEXT, attributes TEXT NOT NULL,
    time INTEGER, lat REAL, lon REAL,
    recorded INTEGER NOT NULL, times INTEGER NOT NULL, overridden INTEGER NOT NULL DEFAULT 0);
CREATE INDEX accessed ON accesses (subject, resource);
)sql",
    R"sql(
-- It has a row until upgrade.pl has renamed any predicates of an older workspace that are now built
-- in. The plan is a Prolog term.
CREATE TABLE renaming (plan TEXT);
INSERT INTO renaming SELECT NULL FROM versions LIMIT 1;

-- A decision that the owner gave by itself says when: as an `answer`, or for `ask 7`, `access 12` or
-- `version 5`. The decisions that others have replaced are kept, in case those are taken back.
ALTER TABLE decisions ADD COLUMN occasion TEXT;
CREATE TABLE replaced AS SELECT * FROM decisions WHERE 0;
UPDATE decisions AS d SET occasion = 'access ' || a.id FROM accesses a
    WHERE a.overridden AND d.effect != a.effect AND d.file IS NULL
    AND (d.subject, d.action, d.target, d.resource, d.purpose, d.time, d.lat, d.lon, d.attributes) IS
        (a.subject, a.action, a.target, a.resource, a.purpose, a.time, a.lat, a.lon,
         nullif(a.attributes, '{}'));

-- A question about a circle has it for its subject, and so has its answer. It was listed with a
-- member in the circle's place, or '' if that person has been forgotten.
ALTER TABLE questions ADD COLUMN member TEXT;
DROP INDEX asked;
CREATE UNIQUE INDEX asked ON questions (
    ifnull(time, ifnull(lat || ' ' || lon, '')), ifnull(subject, ''), ifnull(action, ''),
    ifnull(target, ''), ifnull(resource, ''), ifnull(purpose, ''), ifnull(member, ''));

-- Where there is a time, the positions need not match: they seldom come back to the last digit.
CREATE VIEW answers AS SELECT DISTINCT d.*, q.member IS NOT NULL AS is_about_circle
    FROM questions q CROSS JOIN decisions d
    ON ifnull(d.time, '') = ifnull(q.time, '') AND ifnull(d.subject, '') = ifnull(q.subject, '')
    AND (d.action, d.target, d.resource, d.purpose) IS (q.action, q.target, q.resource, q.purpose)
    AND d.attributes IS NULL AND (q.time IS NOT NULL OR (d.lat, d.lon) IS (q.lat, q.lon));

-- The files from which fixes and places came.
CREATE TABLE histories (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
ALTER TABLE fixes ADD COLUMN history INTEGER;
ALTER TABLE places ADD COLUMN history INTEGER;

-- Whether someone asked where the owner is, which needs no ask rule; and when the last of the like
-- requests came.
ALTER TABLE asks ADD COLUMN locating INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accesses ADD COLUMN latest INTEGER;

-- What the owner shares for a while: with a person, or with whoever has the link of this hash.
CREATE TABLE shares (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    viewer TEXT UNIQUE, link TEXT UNIQUE, resource TEXT NOT NULL, until INTEGER NOT NULL);

-- No fix of these times is ever shown. The pause that is going on has no last second.
CREATE TABLE pauses (first INTEGER NOT NULL, last INTEGER);
CREATE INDEX pause_ends ON pauses (last);

-- `resume_at`, when the pause is to end; and `keep_days`, for how long fixes are kept.
CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;

-- The owner's devices, each with the fix at which it came to rest. Only the fixes of the one that is
-- followed are kept. If the owner has chosen it, no other takes over.
CREATE TABLE trackers (
    name TEXT PRIMARY KEY, time INTEGER, lat REAL, lon REAL, accuracy REAL,
    followed INTEGER NOT NULL DEFAULT 0, chosen INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;

-- The devices' messages that have yet to be passed on.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL, device TEXT NOT NULL, message TEXT NOT NULL);

CREATE TRIGGER erase_copies AFTER INSERT ON erasures WHEN NEW.first_fix IS NOT NULL BEGIN
    UPDATE trackers SET (time, lat, lon) = (NULL, NULL, NULL);
    DELETE FROM outbox WHERE time BETWEEN NEW.first_fix AND NEW.last_fix;
END;
)sql"};

/// An older tacit refuses a database of a higher format.
inline constexpr auto format_version = std::ssize(migrations);

}  // namespace tacit::workspace
