"""The compiled feature SQL, on small seeded histories full of ties, gaps, late labels and reversals."""

import numpy as np
import pandas as pd
import pytest

from sandbox import FEATURES, LABELS, ONE_LOAD, Sandbox

DAY = pd.Timedelta(days=1)
START = pd.Timestamp("2024-01-01")
DELAY, HORIZON = 7 * DAY, 30 * DAY


def history(seed, size=400):
    rng = np.random.default_rng(seed)

    def pick(prefix, count):
        return np.where(
            rng.random(size) < 0.05, None, [f"{prefix}{n}" for n in rng.integers(count, size=size)]
        )

    # Whole days plus a few offsets put many rows exactly on the edges of windows.
    seconds = rng.integers(70, size=size) * 86400 + rng.choice([0, 1, 3599, 3600, 40000], size)
    rows = pd.DataFrame(
        {
            "arrival_order": rng.permutation(size),
            "transaction_id": [f"t{n}" for n in range(size)],
            "occurred_at": START + pd.to_timedelta(seconds, "s"),
            "amount": rng.choice([0, 0.99, 1, 19.99, 250, 1234.56], size),
            "account_id": pick("a", 9),
            "counterparty_id": pick("c", 6),
            "device_id": pick("d", 40),
            "ip_address": pick("i", 90),
            "latitude": rng.choice([51.5, -33.9, 64.8], size),
            "longitude": rng.choice([-0.1, 179.9, -179.9], size),
            "channel": pick("channel", 3),
            "file_label": pd.array(rng.choice([True, False, None], size, p=[0.05, 0.8, 0.15]), "boolean"),
        }
    )
    rows = rows.assign(occurred_local_at=rows.occurred_at, has_clock_time=True, load_number=1)
    reported = rows.sample(size // 4, replace=True, random_state=seed)
    reports = pd.DataFrame(
        {
            "load_number": 1,
            "event_kind": "report",
            "report_order": range(len(reported)),
            "transaction_id": reported.transaction_id.to_numpy(),
            "is_fraud": rng.random(len(reported)) < 0.4,
            "reported_at": reported.occurred_at.to_numpy() + rng.integers(-1, 45, len(reported)) * DAY,
        }
    )
    # A file that marks a fraud before its report already holds the future. That case has a test of its own.
    rows.loc[rows.transaction_id.isin(reports.transaction_id) & rows.file_label, "file_label"] = None
    return rows, reports


@pytest.fixture(scope="module")
def features_of(demo):
    sandbox = Sandbox(demo).given(int_unpaid_transactions=None, **ONE_LOAD)

    def features_of(rows, reports):
        sandbox.given(stg_transactions=rows, stg_label_reports=reports, int_features=None)
        built = sandbox.run(*LABELS, *FEATURES).drop(columns="_day_digest")
        return built.set_index("transaction_id").sort_index()

    return features_of


def labels_at(rows, reports, moment):
    """Each transaction's label as known just before the moment, worked out the slow way."""
    labels = rows.file_label.where(rows.occurred_at + DELAY < moment).set_axis(rows.transaction_id)
    happened = reports.transaction_id.map(rows.set_index("transaction_id").occurred_at)
    known = reports.assign(known_at=np.maximum(reports.reported_at, happened))
    known = known[known.known_at < moment].sort_values(["known_at", "report_order"])
    labels.update(known.groupby("transaction_id").is_fraud.last())
    return labels.set_axis(rows.index)


def kilometres(a, b):
    north, east = np.radians([a.latitude, b.latitude]), np.radians([a.longitude, b.longitude])
    haversine = np.sin(np.diff(north) / 2) ** 2 + np.cos(north).prod() * np.sin(np.diff(east) / 2) ** 2
    return 2 * 6371 * np.arcsin(np.sqrt(haversine[0]))


def slow_features(rows, reports, row):
    rows = rows.sort_values(["occurred_at", "arrival_order"])
    before = rows.iloc[: rows.index.get_loc(row.name)]
    before = before.assign(age=row.occurred_at - before.occurred_at)
    before["label"] = labels_at(rows, reports, row.occurred_at)
    recent = before[before.age < HORIZON]
    own = recent[recent.account_id == row.account_id]
    at_shop = before[(before.counterparty_id == row.counterparty_id) & before.label.notna()]
    legitimate = before[(before.account_id == row.account_id) & (before.age <= HORIZON + DELAY)]
    legitimate = legitimate[legitimate.label.eq(False).fillna(False)]
    hundred = recent.amount.tail(100)

    midnight = row.occurred_at.normalize()
    known = rows.assign(label=labels_at(rows, reports, midnight)).dropna(subset="label")
    known = known[known.occurred_at >= midnight + DAY - HORIZON - DELAY]
    same_channel = known.label[known.channel == row.channel]
    used = rows[(rows.occurred_at < midnight) & (rows.occurred_at >= midnight + DAY - HORIZON)]
    others = set(known.account_id[known.label].dropna()) - {row.account_id}
    links = [
        len(set(accounts) & others)
        for attribute in ["device_id", "ip_address"]
        for _, accounts in used.groupby(attribute).account_id
        if row.account_id in set(accounts)
    ]
    return {
        "is_micro_amount": row.amount < 1,
        "is_weekend": row.occurred_at.day_of_week >= 5,
        "amount_zscore": (row.amount - hundred.mean()) / hundred.std() if len(hundred) == 100 else np.nan,
        "account_transactions_1h": (own.age <= pd.Timedelta(seconds=3599)).sum(),
        "account_spend_7d": own.amount[own.age < 7 * DAY].sum(),
        "account_seconds_since_last": own.age.dt.total_seconds().min(),
        "account_age_seconds": own.age.dt.total_seconds().max() if len(own) else 0,
        "amount_to_usual": row.amount / (own.amount.mean() or np.nan),
        "amount_to_usual_legitimate": row.amount / (legitimate.amount.mean() or np.nan),
        "is_new_device": row.device_id not in set(own.device_id),
        "device_others_transactions_30d": (
            (recent.device_id == row.device_id) & (recent.account_id != row.account_id)
        ).sum(),
        "km_from_last_place": kilometres(row, own.iloc[-1]) if len(own) else np.nan,
        "counterparty_known_frauds_30d": at_shop.label[at_shop.age <= HORIZON + DELAY].sum(),
        "counterparty_mean_fraud_amount": at_shop.amount[
            at_shop.label & (at_shop.age <= HORIZON + DELAY)
        ].mean(),
        "counterparty_fraud_rate_7d": at_shop.label[at_shop.age <= 7 * DAY + DELAY].astype(float).mean(),
        "channel_fraud_rate": (same_channel.sum() + 100 * known.label.astype(float).mean())
        / (len(same_channel) + 100),
        "linked_fraud_accounts": max(links, default=0),
    }


def test_features_equal_a_slow_plain_computation(features_of):
    rows, reports = history(1)
    built = features_of(rows, reports)
    complete = rows.dropna(subset=["account_id", "counterparty_id", "device_id", "channel"]).head(80)
    expected = pd.DataFrame([slow_features(rows, reports, row) for _, row in complete.iterrows()]).astype(
        float
    )
    actual = built.loc[complete.transaction_id, expected.columns].astype(float).reset_index(drop=True)
    assert (expected.nunique() > 1).all()
    pd.testing.assert_frame_equal(actual, expected, atol=1e-4, rtol=1e-9)


@pytest.mark.parametrize(("accounts", "linked"), [(30, 1), (31, 0), (45, 0)])
def test_a_hub_links_no_accounts_until_its_crowd_has_left_the_horizon(features_of, accounts, linked):
    uses = [(0, f"a{n}") for n in range(accounts)] + [(10, "a1"), (20, "a0"), (20, "a9"), (32, "a9")]
    rows = pd.DataFrame(
        {
            "arrival_order": range(len(uses)),
            "transaction_id": [f"{day} {account}" for day, account in uses],
            "occurred_at": [START + (day + 0.5) * DAY for day, _ in uses],
            "account_id": [account for _, account in uses],
            "file_label": [use == (0, "a0") for use in uses],
        }
    ).assign(amount=1.0, device_id="shared", load_number=1)
    built = features_of(rows, history(1)[1].head(0))
    assert list(built.linked_fraud_accounts[["10 a1", "32 a9"]]) == [linked, 1]


def test_rows_without_an_account_share_no_history(features_of):
    rows, reports = history(2)
    built = features_of(rows, reports)
    nameless = built[built.account_id.isna()]
    assert len(nameless) > 5
    assert nameless[["account_spend_30d", "account_known_frauds_30d", "is_new_device"]].isna().all(axis=None)


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_the_future_changes_no_feature(features_of, seed):
    rows, reports = history(seed)
    whole = features_of(rows, reports)
    cut = rows.sort_values(["occurred_at", "arrival_order"]).iloc[: 150 + 40 * seed]
    moment, earlier = cut.occurred_at.max(), sorted(cut.transaction_id)

    shortened = features_of(cut, reports[reports.reported_at < moment])
    pd.testing.assert_frame_equal(shortened, whole.loc[earlier], check_exact=True, check_dtype=False)

    flipped = features_of(
        rows.assign(file_label=rows.file_label ^ (rows.occurred_at + DELAY >= moment)),
        reports.assign(is_fraud=reports.is_fraud ^ (reports.reported_at >= moment)),
    )
    pd.testing.assert_frame_equal(flipped.loc[earlier], whole.loc[earlier], check_exact=True)
    assert not flipped.equals(whole)


def test_beyond_the_horizon_only_all_time_counts(features_of):
    rows, reports = history(6)
    moment = START + 50 * DAY + pd.Timedelta(seconds=40000)
    later = sorted(rows.transaction_id[rows.occurred_at >= moment])
    bounded = features_of(rows[rows.occurred_at >= moment - HORIZON - DELAY], reports)
    whole, lifetime = features_of(rows, reports).loc[later], bounded.filter(regex="_all$").columns
    pd.testing.assert_frame_equal(
        bounded.loc[later].drop(columns=lifetime), whole.drop(columns=lifetime), check_exact=True
    )
    assert (whole.account_transactions_all > bounded.account_transactions_all[later]).any()


def test_the_order_of_stored_rows_does_not_matter(features_of):
    rows, reports = history(7)
    pd.testing.assert_frame_equal(
        features_of(rows[::-1], reports[::-1]), features_of(rows, reports), check_exact=True
    )
