"""Serves a warehouse's boards, and reads what they say."""

import html
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import httpx
import pytest
from dbt_charts.agent_api.project_session import ProjectSession
from dbt_charts.core.compile.normalize import dispatch

from fraud_warehouse.boards.project import charts_project


def once_for_each_style(resolve):
    """dbt-charts works out the same style for every row of every board, which takes a third of its time."""
    known = {}

    def resolved(base, patch=None, **options):
        key = id(base), patch and patch.model_dump_json(exclude_unset=True), *options.items()
        if key not in known:
            known[key] = resolve(base, patch, **options), base
        return known[key][0]

    return resolved


dispatch.resolve_style_and_context = once_for_each_style(dispatch.resolve_style_and_context)


def changed_marts(warehouse, folder, sql):
    """Put a changed copy of the marts in place, in one step, as a build does."""
    draft = shutil.copy(warehouse.marts, folder / "draft.duckdb")
    with duckdb.connect(draft) as connection:
        connection.execute(sql).fetchall()
    draft.replace(folder / "marts.duckdb")
    return str(folder)


def words(page):
    texts = (re.sub("<[^>]*>", " ", text) for text in re.findall(r"(?s)<text\b[^>]*>(.*?)</text>", page))
    return " ".join(html.unescape(" ".join(texts)).split())


def drawn(warehouse, *names):
    """The words of these boards, or of all. One that cannot be drawn fails the test."""
    found = {}
    with charts_project(warehouse.folder, True) as (root, every), ProjectSession.open(root) as session:
        for name in names or every:
            board = session.project.path(f"charts/{name}.yml").read_board()
            result = session.render_board(board, format="html", use_cache=False)
            assert not any([*result.validation_errors, result.board_error, *result.chart_errors]), result
            found[name] = words(result.data)
    return found


@contextmanager
def served(folder):
    command = [Path(sys.executable).with_name("fraud-warehouse"), "dashboards", "--port", "0", "--warehouse"]
    with subprocess.Popen([*command, folder], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(
                base_url=address, timeout=120, trust_env=False, follow_redirects=True
            ) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)


@contextmanager
def browser_page():
    sync_playwright = pytest.importorskip("playwright.sync_api").sync_playwright
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"]).new_page()
