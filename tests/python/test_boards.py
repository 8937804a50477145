"""The report in a real browser, and the server."""

import re

import pytest
import yaml

from boards import browser_page, changed_marts, drawn, served, words
from fraud_warehouse.boards.project import FIRST_BOARDS
from fraud_warehouse.cli import main
from harness import PROJECT

SCRIPT = "<script>alert(1)</script>"
MARKUP = "[a](x.html) {{ 6*7 }} <img src=x>"
LONG_ID = "0012345678901234567890"
AWKWARD_ID = "007 a&b=c#d/é+%20"
SIMULATED = "SIMULATED DATA"


@pytest.fixture
def page():
    with browser_page() as page:
        yield page


def test_the_report_draws_every_board_offline_and_keeps_data_as_text(demo, tmp_path, page):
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
    page.on("request", lambda request: requests.append(request.url))
    # A request that the page's own policy blocks shows on the console.
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error.message))
    page.on("dialog", lambda dialog: events.append(dialog.message) or dialog.dismiss())
    page.goto(report)
    texts = {}
    for name in FIRST_BOARDS:
        page.click(f"nav a[href='#{name}']")
        board = page.frame_locator(f"#{name} .wide")
        marks = board.locator("g.role-mark path")
        assert marks.count() >= 3, name
        marks.first.hover(force=True)
        assert board.locator("svg a[href], img").count() == 0
        texts[name] = " ".join(board.locator("svg text").all_text_contents())
        tooltips = marks.evaluate_all("marks => marks.map(mark => mark.getAttribute('aria-label'))")
        assert [tip for tip in tooltips if re.search(r"\.\d{9}", tip or "")] == [], name

    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for name in FIRST_BOARDS:
        assert not page.locator(f"#{name} .wide").is_visible()
        line = page.frame_locator(f"#{name} .phone").locator("svg text", has_text=SIMULATED)
        assert line.bounding_box()["height"] > 11

    assert [url for url in requests if not url.startswith("data:")] == [report]
    assert events == []
    assert all(SIMULATED in text for text in texts.values())
    assert SCRIPT in texts["desk"] and SCRIPT in texts["patterns"] and MARKUP in texts["health"]
    assert LONG_ID in texts["desk"]
    (saved,) = demo.query("select sum(net_savings) as saved from daily_performance").saved
    assert f"{saved:,.0f}" in texts["overview"] and "would have saved" in texts["overview"].lower()
    assert "Fraud Amount Stopped" not in texts["overview"]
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
    reasons = [
        "No savings",
        "queue is empty",
        "No disputes",
        "No fraud rates",
        "Too few",
        "No row was rejected",
    ]
    for reason, board in zip(reasons, report.split("<section")[1:], strict=True):
        assert reason in board and SIMULATED not in board and "mark-rect" not in board


@pytest.fixture(scope="module")
def server(demo, tmp_path_factory):
    """The demo, where an account with an awkward id heads the queue and is in a ring."""
    folder = tmp_path_factory.mktemp("served")
    member = "select account_id, ring_id from review_queue join ring_members using (account_id)"
    ((account, ring),) = demo.query(f"{member} order by queue_rank limit 1").to_numpy()
    renamed = "".join(
        f"update {table} set account_id = '{AWKWARD_ID}' where account_id = '{account}';"
        for table in ["transactions", "decisions", "review_queue", "ring_members"]
    )
    first = f"update review_queue set queue_rank = 0, declines = 0 where account_id = '{AWKWARD_ID}'"
    with served(changed_marts(demo, folder, renamed + first)) as client:
        client.folder, client.account, client.ring = folder, account, ring
        yield client


@pytest.mark.slow
@pytest.mark.parametrize("width", [1280, 390])
def test_a_browser_goes_from_the_queue_to_an_account_to_its_ring_and_back(demo, page, server, width):
    def follow(text, board):
        page.locator("svg a", has_text=text).first.click()
        page.wait_for_url(re.compile(f"/{board}"))
        page.wait_for_load_state()
        return words(page.content())

    page.set_viewport_size({"width": width, "height": 900})
    page.goto(str(server.base_url), wait_until="commit")
    page.wait_for_selector(f"svg[viewBox^='0 0 {1280 if width > 700 else 400}']")
    assert "Review Queue" in follow("Desk", "desk")
    account = follow(AWKWARD_ID, "account")
    reason = demo.query(f"select top_reason from review_queue where account_id = '{server.account}'")
    assert reason.top_reason[0] in account and "Usual for All" in account
    members = demo.query(f"select account_id from ring_members where ring_id = '{server.ring}'").account_id
    ring = follow(server.ring, "ring")
    assert all(member in ring for member in set(members) - {server.account})
    assert follow(AWKWARD_ID, "account") == account
    assert AWKWARD_ID in follow("Desk", "desk")


@pytest.mark.parametrize(
    ("board", "filters", "said", "unsaid"),
    [
        (
            "overview",
            {"period": ["2025-03-25", "2025-03-31"]},
            "labels are not all in: 7",
            "Would Have Saved",
        ),
        ("overview", {"period": ["2030-01-01", "2030-01-07"]}, "They run from", "Frauds Known So Far"),
        ("desk", {"account_id": f" {AWKWARD_ID} "}, f"Account {AWKWARD_ID}", "Already Declined In"),
        ("desk", {"account_id": "nobody", "rule_status": "none"}, "No match", "Review Queue"),
        ("account", {"account": "' or true --"}, "No match", "Amount Paid"),
        ("ring", {"ring": "R0"}, "No match", "Members"),
        ("models", {"split": "all"}, "No match", "Leaderboard"),
        ("models", {"split": "validation"}, "version 1 on its validation split", "No match"),
    ],
)
def test_a_filter_shows_what_is_known_or_says_that_nothing_matches(server, board, filters, said, unsaid):
    page = server.get(f"/{board}/", params=filters).raise_for_status().text
    assert said in words(page) and unsaid not in words(page)


def test_a_value_that_no_filter_can_take_gets_a_plain_page(server):
    page = server.get("/health/?period=soon")
    assert page.status_code == 400 and "No match" in page.text


def test_the_server_follows_a_new_build_and_answers_only_to_local_names(demo, server):
    changed_marts(demo, server.folder, "update warehouse_status set layout_name = 'Renamed'")
    assert "Renamed" in server.get("/ring/").text
    assert server.get("/ring/", headers={"Host": "other.example"}).status_code == 400


def test_the_payments_board_has_the_shops_figures(shop):
    board = drawn(shop, "payments")["payments"]
    ratio = shop.query("select max_by(ratio, month_start) from scheme_ratios where program = 'visa_vamp'")
    forecast = shop.query("select max_by(projected_fraud_amount, month_start) from fraud_forecast")
    assert f"{100 * ratio.squeeze():.2f}" in board and f"{forecast.squeeze():,.0f}" in board
    assert all(title in board for title in ["What Changed Last Week", "The Latest Disputes", "Reviewers"])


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
    for name, exposure in zip([*FIRST_BOARDS, "account", "ring", "lab"], exposures, strict=True):
        board = (PROJECT / f"charts/{name}.yml").read_text()
        read = set(re.findall(r"(?:from|join) (\w+)", board)) & marts
        read |= {"monitoring_alerts"} if "queries.worded_alerts" in board else set()
        assert set(exposure["depends_on"]) == {f"ref('{mart}')" for mart in read | {"warehouse_status"}}
