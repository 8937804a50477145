"""Simulated card transactions, so that the project builds with no download."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fraud_warehouse.demo.fraud import KINDS, ring_cover, wallet_scam
from fraud_warehouse.demo.honest import honest
from fraud_warehouse.demo.signals import signals
from fraud_warehouse.demo.world import CATEGORIES, CHANNELS, DAY, PLACES, WALLET, Array, World

START = np.datetime64("2025-01-01", "us")


def simulate(*, rows: int, first_day: int, last_day: int, new_fraud_day: int, seed: int = 0) -> pa.Table:
    """The transactions of days first_day <= day < last_day in time order, at `rows` per 90 days.

    A day's rows are the same whichever range asks for them. Nothing trends until `new_fraud_day`, when
    a wallet channel opens and brings a new scam. `fraud_kind` and `planted_ring` hold the truth for tests.
    """
    world = World(rows, new_fraud_day, seed)
    if last_day <= first_day:
        return _day(world, 0).slice(0, 0)
    return pa.concat_tables(_day(world, day) for day in range(first_day, last_day))


def _day(world: World, day: int) -> pa.Table:
    rng = np.random.default_rng([world.seed, day])
    parts = [make(world, rng, day) for make in (*KINDS, ring_cover)]
    volume = world.rows * (day + 1) // 90 - world.rows * day // 90
    parts.append(honest(world, rng, day, max(volume - sum(len(part["second"]) for part in parts), 0)))

    kind = np.repeat(np.arange(len(parts)), [len(part["second"]) for part in parts])
    order = np.argsort(np.concatenate([part["second"] for part in parts]), kind="stable")
    rows = {name: np.concatenate([part.pop(name) for part in parts])[order] for name in list(parts[0])}
    kind, count = kind[order], len(order)

    position = np.array(list(PLACES.values()))[rows["place"]] + rng.normal(0, 0.04, (count, 2))
    address = [_digits(rows["ip_address"] // 10**shift, 4) for shift in (0, 4, 8)]
    is_scam = kind == KINDS.index(wallet_scam)
    return pa.table(
        {
            "transaction_id": _named("T", day * 10**8 + np.arange(count), 12),
            "occurred_at": START + (day * DAY + rows["second"]).astype("timedelta64[s]"),
            "amount": np.maximum(rows["amount"].round(2), 0.01),
            "is_fraud": kind < len(KINDS),
            "account_id": _named("A", rows["account"], 12),
            "counterparty_id": _named("M", rows["merchant"], 7),
            "device_id": _named("D", rows["device"], 14),
            "ip_address": pc.binary_join_element_wise("2001:db8:", *address, ":"),
            "place": pa.array(list(PLACES)).take(rows["place"]),
            "latitude": position[:, 0].round(4),
            "longitude": position[:, 1].round(4),
            "channel": pa.array(CHANNELS).take(rows["channel"]),
            "merchant_category": pa.array(list(CATEGORIES)).take(world.category(rows["merchant"])),
            **dict(signals(rng, rows["lean"], rows["channel"] == WALLET, is_scam)),
            "fraud_kind": pa.array([make.__name__ for make in KINDS] + [None, None]).take(kind),
            "planted_ring": pa.array(rows["ring"], mask=rows["ring"] == 0),
        }
    )


def _digits(numbers: Array, width: int) -> pa.Array:
    return pc.ascii_lpad(pa.array(numbers % 10**width).cast(pa.string()), width, "0")


def _named(prefix: str, numbers: Array, width: int) -> pa.Array:
    return pc.binary_join_element_wise(prefix, _digits(numbers, width), "")
