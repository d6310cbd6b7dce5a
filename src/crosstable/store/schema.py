"""The tables as they are today. A change here needs a migration; a test compares the two."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("likeness", Text, nullable=False, unique=True),
    Column("password_hash", Text),
    Column("role", Text, nullable=False),
    Column("real_name", Text),
    Column("student_id", Text, unique=True),
    Column("kicked_until", Float),
    Column("kick_reason", Text),
    Column("created_at", Float, nullable=False),
)

# A guest has no account to mark, so the name is shut out. A kick with no `until` is for good.
guest_kicks = Table(
    "guest_kicks",
    metadata,
    Column("likeness", Text, primary_key=True),
    Column("reason", Text, nullable=False),
    Column("until", Float),
)

# Logins, bot tokens and one-time links. Only a digest of each secret is kept.
credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("purpose", Text, nullable=False),
    Column("account_id", ForeignKey("accounts.id"), index=True),
    Column("label", Text, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("expires_at", Float),
    sqlite_autoincrement=True,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("run", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("created_at", Float, nullable=False),
    # These follow from the others. The index holds all that a search reads.
    # On PostgreSQL the migration also indexes the trigrams of the last two.
    Column("liveliness", Integer, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("games", Text, nullable=False),
    Index("ix_tournaments_search", "liveliness", "created_at", "id", "status", "name_key", "games"),
)

entries = Table(
    "entries",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("identity", Text, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("house_bot", Text),
)

# The students whom a tournament's gradebook lists, whether or not they are still entered.
class_lists = Table(
    "class_lists",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
)

run_events = Table(
    "run_events",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("run", Integer, primary_key=True),
    Column("n", Integer, primary_key=True),
    Column("body", JSON, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("tournament_id", ForeignKey("tournaments.id")),
    Column("room", Text),
    Column("room_setup", JSON),
    Column("finished", Boolean, nullable=False, index=True),
    Column("winner", Integer),
    Column("reason", Text),
    Column("created_at", Float, nullable=False),
    Index("ix_matches_room", "room", "created_at"),
)

# The open Truckin' rooms, so that a restart loses none. A room for two is set up again from its latest match.
rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("setup", JSON, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("identity", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("house_bot", Text),
    Column("sat", Boolean, nullable=False, default=False),
    Column("place", Integer),
    Index("ix_seats_identity", "identity"),
)

match_events = Table(
    "match_events",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("n", Integer, primary_key=True),
    Column("body", JSON, nullable=False),
    sqlite_with_rowid=False,
)

hall_settings = Table(
    "hall_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

audit_log = Table(
    "audit_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Float, nullable=False),
    Column("director", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("details", JSON, nullable=False),
)

# The servers of a hall that has several. Each counts up its `beats` for as long as it lives.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("beats", BigInteger, nullable=False),
)

# Which node owns a tournament or a room. One with no node has been handed over, and waits for the next.
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("node_id", ForeignKey("nodes.id"), index=True),
    Column("handed_over", Boolean, nullable=False),
)

# Of a hall with several servers: when each throttle's debt will be paid off.
throttles = Table(
    "throttles",
    metadata,
    Column("key", Text, primary_key=True),
    Column("paid_at", Float, nullable=False),
)

# Of a hall with several servers: what one server keeps in its folder or, as a draft, in memory.
variations = Table(
    "variations",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("toml", Text, nullable=False),
    Column("is_draft", Boolean, nullable=False),
    Column("created_at", Float, nullable=False),
)

# `rules` has the game as it was when the assignment was made, so that editing its file changes no mark.
assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("settings", JSON, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("secret", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("ladder_playing", Boolean),
    Column("released", Boolean, nullable=False),
    Column("created_at", Float, nullable=False),
)

# A student's hand-in or, with no account, a reference bot. Its files never change.
versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id"), nullable=False),
    Column("account_id", ForeignKey("accounts.id"), index=True),
    Column("number", Integer, nullable=False),
    Column("reference", Text),
    Column("main", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("check_report", JSON),
    Column("handed_in_at", Float, nullable=False),
    Column("by_director", Boolean, nullable=False),
    Column("late", Boolean, nullable=False),
    Column("note", Text),
    Index("ix_versions_number", "assignment_id", "account_id", "number", unique=True),
    sqlite_autoincrement=True,
)

version_files = Table(
    "version_files",
    metadata,
    Column("version_id", ForeignKey("versions.id"), primary_key=True),
    Column("path", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
    Column("executable", Boolean, nullable=False),
)

# `deadline` is an extension. No version with an id `decided_up_to` becomes active by passing its check.
# `identity` has all the IDs on their line of the class list.
participants = Table(
    "participants",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id"), primary_key=True),
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
    Column("in_class", Boolean, nullable=False),
    Column("active_version_id", ForeignKey("versions.id")),
    Column("deadline", Float),
    Column("decided_up_to", Integer),
    Column("identity", JSON),
    Column("in_doubt", Boolean),
)

# The queue of checks and sittings, and their results. `node` has claimed the job, or has finished it.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id"), nullable=False),
    Column("key", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("priority", Integer, nullable=False),
    Column("sitting", JSON),
    Column("node", Text),
    Column("retry_at", Float, nullable=False),
    Column("error", Text),
    Column("finished", Boolean, nullable=False),
    Column("result", JSON),
    Column("changed_at", Float, nullable=False),
    Index("ix_jobs_key", "assignment_id", "key", unique=True),
    Index("ix_jobs_queue", "finished", "priority", "id"),
    sqlite_autoincrement=True,
)

job_players = Table(
    "job_players",
    metadata,
    Column("job_id", ForeignKey("jobs.id"), primary_key=True),
    Column("place", Integer, primary_key=True),
    Column("version_id", ForeignKey("versions.id"), nullable=False, index=True),
)

# Records of a job's games, compressed with zlib.
job_records = Table(
    "job_records",
    metadata,
    Column("job_id", ForeignKey("jobs.id"), primary_key=True),
    Column("n", Integer, primary_key=True),
    Column("record", LargeBinary, nullable=False),
)

# What students are writing in the workshop. `size` is that of the text, in bytes.
workshop_files = Table(
    "workshop_files",
    metadata,
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("size", Integer, nullable=False),
    Column("text", Text, nullable=False),
)

# The tournament that is an assignment's final.
finals = Table(
    "finals",
    metadata,
    Column("assignment_id", ForeignKey("assignments.id"), primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False),
)

# One for each time that an assignment is graded. `sittings` and `students` are for showing progress.
gradings = Table(
    "gradings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("assignment_id", ForeignKey("assignments.id"), nullable=False, index=True),
    Column("format", Integer, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("sittings", Integer, nullable=False),
    Column("students", Integer, nullable=False),
    Column("problem", Text),
    Column("summary", JSON),
    Column("frozen_at", Float),
    Column("finished_at", Float),
    Column("released_at", Float),
    sqlite_autoincrement=True,
)

# No row has a name in it. `feedback` is JSON, compressed with zlib.
marks = Table(
    "marks",
    metadata,
    Column("grading_id", ForeignKey("gradings.id"), primary_key=True),
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
    Column("mark", JSON, nullable=False),
    Column("content", Text),
    Column("basis", JSON, nullable=False),
    Column("feedback", LargeBinary, nullable=False),
)

# A version's rating on the ladder. Of its `games`, the `forgotten_games` are those whose jobs are gone.
ratings = Table(
    "ratings",
    metadata,
    Column("version_id", ForeignKey("versions.id", ondelete="CASCADE"), primary_key=True),
    Column("rating", Float, nullable=False),
    Column("low", Float, nullable=False),
    Column("high", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("forgotten_games", Integer, nullable=False),
    Column("history", JSON, nullable=False),
)

# The console's searches for games. `unfinished` is true or null, so that its index allows one at a time.
inventions = Table(
    "inventions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("request", JSON, nullable=False),
    Column("node", Text, nullable=False),
    Column("started_at", Float, nullable=False),
    Column("status", Text, nullable=False),
    Column("unfinished", Boolean, unique=True),
    Column("progress", JSON),
    Column("report", JSON),
    Column("problem", Text),
    sqlite_autoincrement=True,
)
