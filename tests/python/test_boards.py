"""The report in a real browser, and the server."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import duckdb
import pytest
import yaml

from fraud_warehouse.boards import FIRST_BOARDS
from fraud_warehouse.cli import main
from harness import PROJECT

SCRIPT = "<script>alert(1)</script>"
MARKUP = "[a](x.html) {{ 6*7 }} <img src=x>"
LONG_ID = "0012345678901234567890"
SIMULATED = "SIMULATED DATA"


def changed_marts(demo, folder, sql):
    """Put a changed copy of the demo's marts in place, in one step, as a build does."""
    draft = shutil.copy(demo.marts, folder / "draft.duckdb")
    with duckdb.connect(draft) as connection:
        connection.execute(sql).fetchall()
    draft.replace(folder / "marts.duckdb")
    return str(folder)


def test_the_report_draws_every_board_offline_and_keeps_data_as_text(demo, tmp_path):
    sync_playwright = pytest.importorskip("playwright.sync_api").sync_playwright
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    hostile = f"""
        delete from compromised_counterparties;
        insert into compromised_counterparties (counterparty_rank, counterparty_id) values (1, '{SCRIPT}');
        update review_queue set account_id = '{LONG_ID}';
        update fraud_by_segment set segment_name = 'm', segment_value = '{SCRIPT}', fraud_rate_low = 1
        where segment_value = 'other';
        update load_audit set file_name = '{MARKUP}';
    """
    assert main(["report", "--warehouse", changed_marts(demo, tmp_path, hostile)]) == 0
    report = (tmp_path / "report.html").as_uri()

    requests, events = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"]).new_page()
        page.on("request", lambda request: requests.append(request.url))
        # A request that the page's own policy blocks shows on the console.
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error.message))
        page.on("dialog", lambda dialog: events.append(dialog.message) or dialog.dismiss())
        page.goto(report)
        texts = {}
        for name in FIRST_BOARDS:
            page.click(f"nav a[href='#{name}']")
            board = page.frame_locator(f"#{name}")
            marks = board.locator("g.role-mark path")
            assert marks.count() >= 5, name
            marks.first.hover(force=True)
            assert board.locator("svg a[href], img").count() == 0
            texts[name] = " ".join(board.locator("svg text").all_text_contents())

    assert [url for url in requests if not url.startswith("data:")] == [report]
    assert events == []
    assert all(SIMULATED in text for text in texts.values())
    assert SCRIPT in texts["desk"] and SCRIPT in texts["patterns"] and MARKUP in texts["health"]
    assert LONG_ID in texts["desk"]
    (saved,) = demo.query("select sum(net_savings) as saved from daily_performance").saved
    assert f"{saved:,.0f}" in texts["overview"] and "would have saved" in texts["overview"].lower()
    assert not re.search("(?<!have )saved|refused|taken", texts["overview"].lower())
    assert all("Back-test" in texts[name] for name in ["overview", "models", "desk", "health"])


def test_boards_with_empty_marts_say_why(demo, tmp_path):
    tables = set(demo.query("show tables").name) - {"warehouse_status", "data_summary", "load_audit"}
    emptied = f"""
        {"".join(f"delete from {table};" for table in tables)}
        update data_summary set transactions = 0, frauds = 0, fraud_rate = null, fraud_amount = null;
        update warehouse_status set is_simulated = false, champion_version = null,
            model_notice = 'Too few frauds';
    """
    assert main(["report", "--warehouse", changed_marts(demo, tmp_path, emptied)]) == 0
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    reasons = ["No savings", "No fraud rates", "Too few frauds", "The queue is empty", "No row was rejected"]
    for reason, board in zip(reasons, report.split("<iframe")[1:], strict=True):
        assert reason in board and SIMULATED not in board and "mark-rect" not in board


def test_the_server_filters_follows_a_new_build_and_answers_only_to_local_names(demo, tmp_path):
    command = [Path(sys.executable).with_name("fraud-warehouse"), "dashboards", "--port", "0", "--warehouse"]
    first, second = demo.query("select account_id from review_queue order by queue_rank limit 2").account_id
    folder = changed_marts(demo, tmp_path, "select 1")
    with subprocess.Popen([*command, folder], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]

            def get(path, **headers):
                request = Request(address + path, headers=headers)
                return build_opener(ProxyHandler({})).open(request, timeout=120).read().decode()

            page = get(f"/desk/?account_id={second}")
            assert first not in page and "ERR-" not in page
            changed_marts(
                demo, tmp_path, "update review_queue set account_id = 'Renamed' where queue_rank = 2"
            )
            page = get("/desk/")
            assert first in page and "Renamed" in page
            with pytest.raises(HTTPError, match="400"):
                get("/desk/", Host="other.example")
        finally:
            server.send_signal(signal.SIGINT)


@pytest.mark.parametrize("command", ["report", "dashboards"])
def test_missing_or_unreadable_marts_get_a_plain_message(command, tmp_path, capsys):
    assert main([command, "--warehouse", str(tmp_path)]) == 1
    assert "Run `dbt build` first" in capsys.readouterr().err
    (tmp_path / "marts.duckdb").write_text("not a database")
    assert main([command, "--warehouse", str(tmp_path)]) == 1
    assert "Cannot read" in capsys.readouterr().err


def test_each_board_is_an_exposure_of_the_marts_that_it_reads(demo):
    exposures = yaml.safe_load((PROJECT / "models/exposures.yml").read_text())["exposures"]
    marts = {path.stem for path in PROJECT.glob("models/**/marts/**/*.sql")}
    for name, exposure in zip([*FIRST_BOARDS, "lab"], exposures, strict=True):
        read = set(re.findall(r"(?:from|join) (\w+)", (PROJECT / f"charts/{name}.yml").read_text())) & marts
        assert set(exposure["depends_on"]) == {f"ref('{mart}')" for mart in read | {"warehouse_status"}}
