"""The rows that a build appends to the transaction and label ledgers."""

import atexit
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyRelation

from fraud_warehouse.ingest import history
from fraud_warehouse.ingest.cards import hash_key, key_digest
from fraud_warehouse.ingest.fields import (
    Field,
    label_fields,
    parsing_digests,
    short_digest,
    transaction_fields,
)
from fraud_warehouse.ingest.files import InputFile, find_paths, input_files
from fraud_warehouse.ingest.layout_check import check_layout, require_label_delay
from fraud_warehouse.ingest.reading import ReadFile, read_file
from fraud_warehouse.ingest.rows import made_id
from fraud_warehouse.ingest.served import served_files
from fraud_warehouse.ingest.simulated import simulated_files
from fraud_warehouse.ingest.upstream import read_relation
from fraud_warehouse.ingest.values import file_literal, literal, parquet, quoted
from fraud_warehouse.log import say
from fraud_warehouse.paths import expanded
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Relation, Session
from fraud_warehouse.settings import Settings
from fraud_warehouse.store import reading_of

LOAD_SCHEMA = pa.schema(
    {
        "load_id": pa.string(),
        "load_number": pa.int32(),
        "file_name": pa.string(),
        "file_digest": pa.string(),
        "file_rows": pa.int64(),
        "loaded_at": pa.timestamp("us"),
        "layout_name": pa.string(),
        "parsing_digest": pa.string(),
        "hash_key_digest": pa.string(),
        "format_version": pa.int32(),
        "open_line": pa.int64(),
        "open_field": pa.string(),
        "last_label_load": pa.int32(),
    }
)


def new_transactions(
    session: Session, ledger: object, label_ledger: object, earlier_loads: Relation, settings: Settings
) -> DuckDBPyRelation:
    check_layout(session, settings.layout, settings.layout_as_written)
    intake = Intake(session, "transactions", transaction_fields(settings.layout), settings)
    if settings.is_dry_run:
        return intake.rows()

    intake.follow(ledger, earlier_loads)
    # Served rows go first, as they came before any file that also holds them. Spark has no service, so
    # any in its folder were decided by the models of a DuckDB warehouse.
    if not settings.is_on_spark:
        intake.read_served()
    pattern = settings.input or f"data/{settings.layout['name']}/"
    if settings.layout["name"] == "demo":
        intake.read(simulated_files(settings, intake.loads, intake.scratch))
    elif settings.input or not settings.transactions_relation:
        paths = find_paths(pattern, "FRAUD_INPUT")
        # The label files may lie among the transactions, or be the very same files.
        if settings.labels and expanded(settings.labels).resolve() != expanded(pattern).resolve():
            labels = {path.resolve() for path in _label_paths(settings)}
            paths = [path for path in paths if path.resolve() not in labels]
        intake.read(input_files(paths))
    if settings.transactions_relation:
        intake.read_relation(settings.transactions_relation, ledger)
        if not intake.loads and not intake.files:
            raise Refusal(f"There are no transactions in the model {settings.transactions_relation}.")
    if not intake.loads and not intake.files:
        raise Refusal(
            f"There are no transactions in {pattern}. Set FRAUD_INPUT to a file, a folder or a glob."
        )
    history.check_currency(session, ledger, intake.loads, intake.files, settings.layout)
    if intake.files:
        # The labels are appended next. If they are going to be refused, that must be known now.
        reports = _read_labels(session, label_ledger, earlier_loads, settings, intake.passed)
        return intake.rows(reports.last_number)
    return intake.rows()


def new_labels(
    session: Session, ledger: object, earlier_loads: Relation, settings: Settings, transaction_ledger: object
) -> DuckDBPyRelation:
    intake = _read_labels(session, ledger, earlier_loads, settings, [str(transaction_ledger)])
    return intake.rows(intake.last_number)


def _label_paths(settings: Settings) -> list[Path]:
    return find_paths(settings.labels, "FRAUD_LABELS") if settings.labels else []


def _read_labels(
    session: Session, ledger: object, earlier_loads: Relation, settings: Settings, transactions: list[str]
) -> "Intake":
    intake = Intake(session, "labels", label_fields(settings.layout), settings)
    intake.passed += transactions
    if not settings.is_dry_run:
        intake.follow(ledger, earlier_loads)
        intake.read(input_files(_label_paths(settings)))
        if settings.labels_relation:
            intake.read_relation(settings.labels_relation, ledger)
        if intake.files or any(load.is_active for load in intake.loads):
            require_label_delay(settings.layout)
    return intake


class Intake:
    """The files that one build adds to one ledger."""

    def __init__(self, session: Session, kind: str, fields: list[Field], settings: Settings) -> None:
        self.session, self.kind, self.fields, self.settings = session, kind, fields, settings
        self.digests = parsing_digests(settings.layout, fields)
        self.scratch = settings.warehouse.absolute() / ".loading" / kind
        self.key: bytes | None = None
        self.loads: list[history.Load] = []
        self.files: list[ReadFile] = []
        self.passed: list[str] = []  # tables of rows that the guard against card numbers let in

    @property
    def last_number(self) -> int:
        return max((load.load_number for load in self.loads), default=0) + len(self.files)

    def follow(self, ledger: object, earlier_loads: Relation) -> None:
        """Learn what the ledger holds, and stop if this build would contradict it."""
        self.loads = history.held_loads(earlier_loads, self.kind)
        history.check_parsing(self.loads, self.settings.layout, self.digests)
        history.check_column_types(self.session, ledger, self.fields)
        self.passed.append(str(ledger))
        if any(field.kind == "card" for field in self.fields):
            self.key = hash_key(self.settings.warehouse, not any(load.is_active for load in self.loads))
            history.check_key(self.loads, key_digest(self.key))

        # dbt reads the rows after this code has returned. What a killed build leaves goes with the next.
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(mode=0o700, parents=True)
        atexit.register(shutil.rmtree, self.scratch.parent, ignore_errors=True)

    def read_served(self) -> None:
        readings = [reading_of(digest, key_digest(self.key) if self.key else None) for digest in self.digests]
        target = self.scratch / "served.parquet"
        self.files += served_files(self.settings.warehouse, self.loads, self.fields, readings, target)

    def read(self, files: Iterable[InputFile]) -> None:
        known = {
            load.file_digest
            for load in self.loads
            if load.is_complete and load.parsing_digest in self.digests
        }
        for file in files:
            if file.digest not in known:
                known.add(file.digest)
                if self.kind == "transactions":
                    say(f"Reading {file.name}.")
                target = self.scratch / f"{len(self.files)}.parquet"
                read = read_file(
                    self.session, file, self.fields, self.settings, self.key, target, self.passed
                )
                if read.rows_by_kind:
                    self._keep(read)
                else:
                    say(f"Skipped {file.name}: it has a header and no rows.")

    def read_relation(self, relation: str, ledger: object) -> None:
        active = ", ".join(str(load.load_number) for load in self.loads if load.is_active)
        held = f"from {ledger} where load_number in ({active})" if active else None
        digest = f"{relation} after {len(self.loads) + len(self.files)} loads"
        target = self.scratch / f"{len(self.files)}.parquet"
        read = read_relation(
            self.session, relation, held, self.fields, self.settings, self.key, target, digest, self.passed
        )
        if read.rows_by_kind:
            self._keep(read)

    def _keep(self, file: ReadFile) -> None:
        self.files.append(file)
        self.passed.append(parquet(file.path))

    def rows(self, last_label_load: int = 0) -> DuckDBPyRelation:
        """`last_label_load` numbers the last label load that comes with these rows or before them."""
        for file in self.files:
            say(f"Load {self._id(file)}: {file.summary}")
        self.session.register(f"new_{self.kind}", self._load_table(last_label_load))
        rows, transaction_id = self._typed_rows(), "transaction_id"
        if self.kind == "transactions" and not self.settings.layout["id"]:
            # Only the few rows that repeat are numbered, so the wide rows stream past without a sort.
            rows = f"""
                select * from ({rows}) left join (
                    select "the file", line_number, row_number() over same_content as "the occurrence"
                    from ({rows}) where content_digest is not null
                    window same_content as (partition by "the file", content_digest order by line_number)
                    qualify "the occurrence" > 1
                ) using ("the file", line_number)
            """
            made = made_id("content_digest", 'coalesce("the occurrence", 1)')
            transaction_id = f"coalesce(transaction_id, {made})"  # a served row has its id already
        columns = ", ".join(quoted(name) for name in self._column_types() if name != "transaction_id")
        return self.session.sql(f"""
            select
                {", ".join(LOAD_SCHEMA.names)},
                cast(load_number as bigint) * {2**32} + line_number as arrival_order,
                {transaction_id} as transaction_id,
                {columns}
            from ({rows}) inner join new_{self.kind} using ("the file")
        """)

    def _id(self, file: ReadFile) -> str:
        # The letter keeps YAML from reading an id in --vars as a number.
        return self.kind[0] + short_digest(file.digest + self.digests[0])

    def _column_types(self) -> dict[str, str]:
        texts = ["reject_kind", "reject_reason"]
        texts += ["content_digest", "currency_sign"] if self.kind == "transactions" else []
        fields = {field.name: field.sql_type for field in self.fields}
        fields |= {"is_bare_date": "BOOLEAN"} if self.kind == "transactions" else {}
        return {"line_number": "BIGINT"} | dict.fromkeys(texts, "VARCHAR") | fields

    def _typed_rows(self) -> str:
        if not self.files:
            nulls = (f"cast(null as {kind}) as {quoted(name)}" for name, kind in self._column_types().items())
            return f"""select {", ".join(nulls)}, '' as "the file" limit 0"""
        paths = ", ".join(file_literal(file.path) for file in self.files)
        return f"from read_parquet([{paths}], filename = {literal('the file')}, hive_partitioning = false)"

    def _load_table(self, last_label_load: int) -> pa.Table:
        shared = {
            "loaded_at": datetime.now(UTC).replace(tzinfo=None),
            "layout_name": self.settings.layout["name"],
            "parsing_digest": self.digests[0],
            "hash_key_digest": self.key and key_digest(self.key),
            "format_version": history.FORMAT_VERSION,
            "last_label_load": last_label_load,
        }
        loads = [
            {
                "the file": str(file.path),
                "load_id": self._id(file),
                "load_number": number,
                "file_name": file.name,
                "file_digest": file.digest,
                "file_rows": file.rows_by_kind.total(),
                **dict(zip(["open_line", "open_field"], file.open_end or (), strict=False)),
                **shared,
            }
            for number, file in enumerate(self.files, self.last_number - len(self.files) + 1)
        ]
        return pa.Table.from_pylist(loads, LOAD_SCHEMA.append(pa.field("the file", pa.string())))
