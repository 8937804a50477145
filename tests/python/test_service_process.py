"""The service's connections, threads and selects, and how it stops."""

import gc
import json
import signal
import socket
import sqlite3
import sys
import threading
from contextlib import closing

import duckdb
import pyarrow as pa
import pytest

from fraud_warehouse import store
from fraud_warehouse.service.decider import Decider, Request
from fraud_warehouse.service.streamed import Streamed
from fraud_warehouse.service.worker import Worker
from serving import ask, demo_day, eventually, published, republish, service

ROWS = [row | {"occurred_at": str(row["occurred_at"])} for row in demo_day(90)[:3].to_pylist()]
HEAD = b"POST /decisions HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
HALF_A_BODY = HEAD + b"Content-Length: 9\r\n\r\n{"
HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
IMPATIENT = """
from fraud_warehouse import cli
from fraud_warehouse.service import connections
connections.PATIENCE_SECONDS = 2
raise SystemExit(cli.main())
"""


def stalled(client, sent):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=120)
    connection.sendall(sent)
    return connection


def test_idle_connections_are_dropped_and_sigterm_cleans_up_past_a_stalled_client(demo, tmp_path):
    with service(published(demo, tmp_path), [sys.executable, "-c", IMPATIENT]) as client:
        for connection in [stalled(client, sent) for sent in [b"", HEAD, HALF_A_BODY, HEALTH, HEALTH + HEAD]]:
            with connection:
                while connection.recv(4096):
                    pass

        with stalled(client, HALF_A_BODY):
            assert client.post("/decisions", json=ROWS[0]).status_code == 200
            client.process.send_signal(signal.SIGTERM)
            assert client.process.wait(120) == 0
    assert "Traceback" not in client.log.read_text()
    # Closing the store empties its log into it.
    assert [file.name for file in tmp_path.glob("service/decisions*")] == [store.FILE.name]


def test_one_thread_writes_while_bundles_change_and_old_answers_go(demo, tmp_path, monkeypatch):
    writers, connect = {}, sqlite3.connect

    def note(sql):
        if (verb := sql.split()[0]) in ("insert", "replace", "delete"):
            writers.setdefault(verb, set()).add(threading.get_ident())

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(note)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    with closing(Worker(published(demo, tmp_path))) as worker:
        first = worker.decider
        worker.submit(Request(json.dumps(ROWS[0]).encode())).result()
        republish(tmp_path, "select 1")
        eventually(lambda: worker.decider is not first and "delete" in writers)
    assert len(writers["insert"]) == 1 and writers["insert"] == writers["delete"]


def test_retries_beside_their_originals_add_no_select(demo, tmp_path, monkeypatch):
    answers = store.Store(published(demo, tmp_path))
    decider, selects, run = Decider(tmp_path, answers), [], Streamed.run
    monkeypatch.setattr(Streamed, "run", lambda self, rows: selects.append(self) or run(self, rows))
    found = ask(decider, answers, *(row for row in ROWS for _ in range(2)))
    assert [answer.is_repeat for answer in found] == [False, True] * 3
    assert len(selects) == len(set(selects))


def test_a_select_goes_on_after_a_failure_and_ends_with_its_owner():
    select = Streamed(
        "select cast(text as integer) as number from given", "given", [pa.field("text", pa.string())]
    )
    with pytest.raises(duckdb.Error):
        select.run([{"text": "1"}, {"text": "x"}])
    assert select.run({"text": str(number)} for number in range(5000)) == [{"number": n} for n in range(5000)]
    assert select.run([{}]) == [{"number": None}]
    thread = select.runner
    del select
    eventually(lambda: gc.collect() >= 0 and not thread.is_alive())
