"""One day's attempts to pay, and all that will ever come of each."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fraud_warehouse.demo.shop.merchant import BRANDS, COUNTRIES, PRICES, PRODUCTS, SHIPPING, Merchant

Columns = dict[str, Any]

BLOCKED_SCORE = 85
OTHER_REASONS = ["product_not_received", "product_unacceptable", "duplicate", "credit_not_processed"]


def orders_of(merchant: Merchant, day: int) -> Columns:
    """`kind` holds the truth. Times are in days from the start, and NaN for what never happens."""
    rng = np.random.default_rng([merchant.seed, day])
    parts = [
        _honest(merchant, rng, day),
        _stolen_cards(merchant, rng, day),
        _card_testing(merchant, rng, day),
    ]
    parts += [_attack(merchant, rng, day)] * (day >= merchant.attack_day)
    rows = joined(parts)
    order, count = np.argsort(rows["at"], kind="stable"), len(rows["at"])
    rows = {name: column[order] for name, column in rows.items()}
    rows["number"] = day * 100_000 + np.arange(count)
    rows["amount"] = np.maximum(rows["amount"], 0.5)
    rows["risk"] = np.clip(rows["risk"] + rng.normal(0, 14, count), 0, 99).round()
    is_refused = rng.random(count) < rows["refusal"]
    rows["status"] = np.select([rows["risk"] >= BLOCKED_SCORE, is_refused], ["Blocked", "Failed"], "Paid")
    return rows | _aftermath(merchant, rng, rows)


def joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _choice(rng: Generator, shares: dict[str, float], count: int) -> Any:
    return rng.choice(len(shares), count, p=list(shares.values()))


def _rows(rng: Generator, kind: str, buyer: Any, **columns: Any) -> Columns:
    """A buyer's card is the same on each order."""
    count, draws = len(buyer), (buyer[:, None] * np.array([0.6180339887, 0.7548776662])) % 1
    country, brand = (
        np.searchsorted(np.cumsum(list(shares.values()))[:-1], draw)
        for shares, draw in zip([COUNTRIES, BRANDS], draws.T, strict=True)
    )
    usual = {
        "country": country,
        "product": _choice(rng, PRODUCTS, count),
        "shipping": _choice(rng, SHIPPING, count),
    }
    given = {"kind": kind, "buyer": buyer, "device": buyer, "brand": brand} | usual | columns
    rows = {name: np.broadcast_to(column, count) for name, column in given.items()}
    rows["amount"] = rows.pop("price") * PRICES[rows["product"]] * rng.lognormal(-0.15, 0.55, count)
    rows["ip_country"] = np.where(
        rng.random(count) < rows.pop("abroad"), rng.integers(len(COUNTRIES), size=count), rows["country"]
    )
    return rows


def _strangers(rng: Generator, count: int) -> Any:
    return rng.integers(10**7, 10**9, count)


def _honest(merchant: Merchant, rng: Generator, day: int) -> Columns:
    count = rng.poisson(merchant.orders * (1.15 if day % 7 in (0, 6) else 0.94))
    is_new = rng.random(count) < 0.35
    buyer = np.where(
        is_new, _strangers(rng, count), (rng.random(count) ** 1.5 * 30 * merchant.orders).astype(int)
    )
    at = day + rng.beta(3, 2, count)
    joined = np.where(
        is_new, np.where(rng.random(count) < 0.6, np.nan, at - rng.exponential(2, count)), -(buyer % 700)
    )
    return _rows(
        rng, "honest", buyer, at=at, joined=joined, price=1, abroad=0.05, risk=18 + 6 * is_new, refusal=0.05
    )


def _stolen_cards(merchant: Merchant, rng: Generator, day: int) -> Columns:
    """Each is used a few times within hours."""
    cards = rng.poisson(merchant.orders * merchant.fraud_share)
    card = np.repeat(np.arange(cards), rng.geometric(0.7, cards))
    at = day + rng.uniform(0, 0.9, cards)[card] + rng.uniform(0, 0.1, len(card))
    joined = np.where(rng.random(cards) < 0.6, np.nan, day - rng.exponential(0.2, cards))[card]
    product = rng.choice(len(PRODUCTS), len(card), p=[0.2, 0.1, 0.1, 0.3, 0.1, 0.2])
    buyer = _strangers(rng, cards)[card]
    return _rows(
        rng,
        "stolen_card",
        buyer,
        at=at,
        joined=joined,
        product=product,
        price=1.4,
        abroad=0.5,
        risk=52,
        refusal=0.2,
    )


def _card_testing(merchant: Merchant, rng: Generator, day: int) -> Columns:
    """Every three weeks one device tries hundreds of cards for next to nothing. Their issuers refuse most."""
    count = int(rng.integers(merchant.orders // 2, merchant.orders + 1)) * (
        day % 21 == (merchant.seed + 2) % 21
    )
    at = day + rng.uniform(0, 0.9) + rng.uniform(0, 0.05, count)
    device = _strangers(rng, 1)[0]
    return _rows(
        rng,
        "card_testing",
        _strangers(rng, count),
        at=at,
        joined=np.nan,
        device=device,
        price=0.01,
        abroad=0.9,
        risk=45,
        refusal=0.97,
    )


def _attack(merchant: Merchant, rng: Generator, day: int) -> Columns:
    """A batch of cards from one country is spent on one product, by buyers who take care to look ordinary."""
    count = rng.poisson(merchant.orders * merchant.attack_share)
    at = day + rng.random(count)
    return _rows(
        rng,
        "attack",
        _strangers(rng, count),
        at=at,
        joined=at - rng.exponential(2, count),
        product=merchant.attack_product,
        country=merchant.attack_country,
        price=merchant.attack_price,
        abroad=0.15,
        risk=24 + merchant.attack_risk,
        refusal=0.1,
    )


def _aftermath(merchant: Merchant, rng: Generator, rows: Columns) -> Columns:
    count, at = len(rows["at"]), rows["at"]
    is_paid, is_fraud = rows["status"] == "Paid", rows["kind"] != "honest"

    def chance(share: Any) -> Any:
        return is_paid & (rng.random(count) < share)

    # A cardholder finds all of a day's charges at once.
    holder = np.unique(rows["buyer"], return_inverse=True)[1]
    warned = rng.gamma(2, merchant.warning_days / 2, count)[holder]
    disputed = np.minimum(rng.lognormal(np.log(merchant.dispute_days), 0.5, count), 120)[holder]

    is_reviewed = chance(0.9) & (rows["risk"] > merchant.review_score)
    is_called_fraud = is_reviewed & chance(np.where(is_fraud, 0.8, 0.02))
    judged = at + rng.exponential(0.4, count)
    # The desk refunds what it calls fraud, which heads off most disputes.
    is_refunded = is_called_fraud | chance(0.04 * ~is_fraud)
    is_disputed = chance(np.where(is_fraud, np.where(is_refunded, 0.1, 0.9), 0.003 * ~is_refunded))
    return {
        "warned_at": np.where(chance(merchant.warned_share * is_fraud), at + warned, np.nan),
        "disputed_at": np.where(is_disputed, at + disputed, np.nan),
        "reason": np.where(is_fraud, "fraudulent", rng.choice(OTHER_REASONS, count)),
        "closed_at": at + disputed + rng.uniform(20, 50, count),
        "is_won": chance(np.where(is_fraud, 0.1, 0.4)),
        "judged_at": np.where(is_reviewed, judged, np.nan),
        "is_called_fraud": is_called_fraud,
        "reviewer": rng.integers(1, 4, count),
        "refunded_at": np.where(
            is_refunded, np.where(is_called_fraud, judged, at + rng.exponential(8, count)), np.nan
        ),
        "refunded_share": np.where(is_called_fraud | chance(0.7), 1, 0.5),
    }
