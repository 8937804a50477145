"""A re-export stores only what is new, and the warehouse is as if it had stored everything."""

import random

import pytest

from loader import Loader, column
from story import Story, export, reports


def test_cumulative_exports_store_each_row_once(tmp_path):
    loader = Loader(tmp_path)
    rows = [(n, n / 20, -5 if n % 10 == 0 else 5, "x", 0) for n in range(120)]
    for day in range(1, 7):
        loader.write(export(rows[: 20 * day][::-1]), f"{day}.csv")
        if day % 3 == 0:
            loader.load()
    ledger = loader.session.table("transactions").to_arrow_table().to_pylist()
    assert sum(row["line_number"] is not None for row in ledger) == 120
    assert sorted(filter(None, column(ledger, "noted_rows"))) == [20, 40, 60, 80, 100]


def test_a_note_of_known_rows_leaves_out_the_loads_before_and_between_them(tmp_path):
    loader = Loader(tmp_path)
    rows = [(n, n, 5, "x", 0) for n in range(13)]
    for number, part in enumerate([rows[:3], rows[3:6], rows[6:9], rows[9:12], rows[4:6] + rows[9:]]):
        loader.write(export(part), f"{number}.csv")
        loader.load()
    notes = "select noted_from >> 32, noted_through >> 32, noted_rows from transactions where noted_rows > 0"
    assert sorted(loader.session.sql(notes).fetchall()) == [(2, 2, 2), (4, 4, 3)]


def expected(files, revoked):
    """Each id's amount in the first file that has it, and its last label."""
    found = {}
    for number, rows in enumerate(files):
        for id, _, amount, _, label in rows if number not in revoked else []:
            first = found.setdefault(id, [amount, None])
            first[1] = first[1] if label == "" else bool(label)
    return found


@pytest.mark.parametrize("seed", range(2))
def test_taking_loads_back_leaves_what_the_other_files_brought(demo, tmp_path, seed):
    rng, story, files = random.Random(seed), Story(demo, tmp_path), []
    for number in range(5):
        rows = [
            (f"t{n}", n, rng.choices([5, 6], [9, 1])[0], "x", rng.choices([0, 1, ""], [8, 1, 1])[0])
            for n in rng.choices(range(30), k=40)
        ]
        files.append([*rows, *((f"end{n}", 90, 5, "x", "") for n in range(11))])
        story.loader.write(export(files[-1]), f"{number}.csv")
        if number % 2 == 0:
            story.loader.load()
    loads = story.loader.session.sql("select load_id from loads order by load_number").fetchall()
    assert story.loader.session.sql("select sum(noted_rows) from transactions").fetchall()[0][0] > 4 * 11

    for revoked in [set(), {0}, {0, 1, 3}, {1, 2}]:
        for number, (load_id,) in enumerate(loads):
            story.loader.revoke(load_id, number in revoked)
        rows = story.transactions()
        labels = rows.is_fraud.astype(object).where(rows.is_fraud.notna(), None)
        assert {id: [rows.amount[id], labels[id]] for id in rows.index} == expected(files, revoked)
        audit = story.sandbox.run("load_audit").query("status == 'active'")
        assert audit.rows_loaded.sum() == len(rows) and (audit.rows_already_known >= 0).all()
        assert set(audit.rows_loaded + audit.rows_already_known + audit.rows_rejected) == {51}
        assert len(story.sandbox.run("rejected_rows")) == audit.rows_rejected.sum()


def test_a_longer_file_of_labels_stores_its_new_reports_and_keeps_the_others(demo, tmp_path):
    story = Story(demo, tmp_path).load(
        export([(name, 0, 5, "x", "") for name in "abc"]), reports(("a", 1, 9))
    )
    story.load(labels=reports(("a", 1, 9), ("b", 1, 10)))
    held = story.loader.session.table("labels").to_arrow_table().to_pylist()
    assert [row["transaction_id"] or row["noted_rows"] for row in held] == ["a", "b", 1]
    story.loader.revoke(held[0]["load_id"])
    assert list(story.transactions().is_fraud.dropna().index) == ["a", "b"]
    assert story.sandbox.run("load_audit").query("file_name == '002.csv'").rows_loaded.item() == 2
