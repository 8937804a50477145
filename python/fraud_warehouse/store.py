"""Every answer that the service gave. SQLite's write-ahead log lets a build read while the service writes."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

FOLDER = "service"
FILE = Path(FOLDER, "decisions.sqlite")
LOAD_PREFIX = "served/"

Row = dict[str, Any]

ACTIONS = ["approve", "monitor", "review", "decline"]

SCHEMA = """
    pragma journal_mode = wal;
    pragma journal_size_limit = 16000000;
    pragma synchronous = full;
    pragma fullfsync = on;
    create table if not exists answers (
        sequence integer primary key,  -- rises with each answer: the microsecond at which it was given
        transaction_id text not null unique,
        content_digest text not null,
        key_digest text unique,
        occurred_at text not null,
        reading text not null,  -- the digests of the layout and the hash key that read the row
        row text not null,
        decision text not null,
        feature_values text  -- null where the warehouse had decided it already
    );
    create index if not exists by_content on answers (content_digest);
    create index if not exists by_time on answers (occurred_at);
"""


@dataclass(frozen=True)
class Answer:
    sequence: int
    key_digest: str | None
    reading: str
    row: Row
    decision: Row
    feature_values: str | None


def reading_of(parsing_digest: str, hash_key_digest: str | None) -> str:
    return f"{parsing_digest} {hash_key_digest}"


def served_span(file_digest: str) -> tuple[int, int]:
    """A served load holds the answers after the first sequence number, up to and with the second."""
    after, through = file_digest.removeprefix(LOAD_PREFIX).split("/")
    return int(after), int(through)


def served_through(file_digests: Iterable[str]) -> int:
    return max(
        (served_span(digest)[1] for digest in file_digests if digest.startswith(LOAD_PREFIX)), default=0
    )


class Store:
    """One connection, for one thread at a time."""

    def __init__(self, warehouse: Path) -> None:
        self.connection = sqlite3.connect(warehouse / FILE, timeout=30, check_same_thread=False)
        self.connection.executescript(SCHEMA)

    def close(self) -> None:
        self.connection.close()

    def last_sequence(self) -> int:
        return int(self.connection.execute("select coalesce(max(sequence), 0) from answers").fetchone()[0])

    def add(self, answers: list[Answer]) -> None:
        """When this returns, they are on the disk."""
        values = [
            (
                answer.sequence,
                answer.row["transaction_id"],
                answer.row["content_digest"],
                answer.key_digest,
                str(answer.row["occurred_at"]),
                answer.reading,
                json.dumps(answer.row, default=str),
                json.dumps(answer.decision),
                answer.feature_values,
            )
            for answer in answers
        ]
        with self.connection:
            self.connection.executemany("insert into answers values (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)

    def by_id(self, transaction_id: str) -> Answer | None:
        return next(self._answers("transaction_id = ?", transaction_id), None)

    def by_key(self, key_digest: str) -> Answer | None:
        return next(self._answers("key_digest = ?", key_digest), None)

    def count(self, content_digest: str) -> int:
        sql = "select count(*) from answers where content_digest = ?"
        return int(self.connection.execute(sql, [content_digest]).fetchone()[0])

    def served(self, after: int, through: int = 2**63 - 1) -> Iterator[Answer]:
        """The service's own decisions, in order."""
        where = "sequence > ? and sequence <= ? and feature_values is not null order by sequence"
        return self._answers(where, after, through)

    def forget(self, loaded_through: int, before: datetime, at_most: int) -> int:
        """Drop answers that no build still needs and that are too old to be asked for again."""
        is_old = "occurred_at < ? and (sequence <= ? or feature_values is null)"
        with self.connection:
            sql = (
                f"delete from answers where sequence in (select sequence from answers where {is_old} limit ?)"
            )
            return self.connection.execute(sql, [str(before), loaded_through, at_most]).rowcount

    def _answers(self, where: str, *values: object) -> Iterator[Answer]:
        sql = (
            f"select sequence, key_digest, reading, row, decision, feature_values from answers where {where}"
        )
        for sequence, key_digest, reading, text, decision, features in self.connection.execute(sql, values):
            row = json.loads(text)
            row["occurred_at"] = datetime.fromisoformat(row["occurred_at"])
            yield Answer(sequence, key_digest, reading, row, json.loads(decision), features)
