"""Honest behaviour, with the habits that look like fraud: trips, new phones, bursts and sharing."""

import numpy as np
from numpy.random import Generator

from fraud_warehouse.demo.world import (
    APP,
    CATEGORIES,
    DAY,
    IN_STORE,
    ONLINE,
    PLACES,
    WALLET,
    Array,
    Rows,
    World,
)

HOURLY_VOLUME = np.array(
    [4, 2, 2, 2, 1, 2, 3, 5, 7, 10, 11, 11, 11, 10, 11, 11, 11, 11, 12, 11, 11, 11, 9, 7]
)
PRICE_LEVELS = np.array(list(CATEGORIES.values()))
WALLET_SHARE = 0.3


def pick_accounts(world: World, rng: Generator, count: int) -> Array:
    """Account slots, some much busier than others."""
    return (world.accounts * rng.random(count) ** 1.4).astype(np.int64)


def everyday(world: World, rng: Generator, day: int, slot: Array) -> Rows:
    """One ordinary purchase for each account slot. Every kind of fraud starts from these too."""
    count = len(slot)
    account = world.current("account", slot, day, lifetime=400)
    # Some runs of four slots are a family; the others live alone.
    is_family = world.chance("family", slot // 4) < 0.2
    home = np.where(is_family, world.key("family home", slot // 4), world.key("home", slot))

    week = (day + account % 7) // 7
    is_away = world.chance("trip", account, week) < 0.04
    place = np.where(is_away, world.key("destination", account, week), world.key("town", home)) % len(PLACES)

    pick = rng.random(count)
    device = np.select(
        [pick < 0.015, is_family & (pick < 0.35), pick > 0.8],
        [strangers(rng, count), world.key("tablet", home), world.key("laptop", account)],
        world.current("phone", account, day, lifetime=300),
    )

    pick = rng.random(count)
    has_office = world.chance("office", slot // 16) < 0.1
    ip_address = np.select(
        [pick < 0.3, is_away | (pick < 0.33), has_office & (pick < 0.55)],
        [carrier_addresses(world, rng, count), strangers(rng, count), world.key("office", slot // 16)],
        world.current("router", home, day, lifetime=120),
    )

    favourite = world.key("favourite", account, rng.integers(8, size=count)) % world.merchants
    merchant = np.where(rng.random(count) < 0.7, favourite, rng.integers(world.merchants, size=count))

    wealth = 15 + 45 * world.chance("wealth", account)
    amount = wealth * PRICE_LEVELS[world.category(merchant)] * rng.lognormal(0, 0.9, count)
    pick = rng.random(count)
    amount = np.select([pick < 0.03, pick < 0.2], [micro_amounts(rng, count), np.ceil(amount)], amount)

    channel = rng.choice([ONLINE, IN_STORE, APP], count, p=[0.4, 0.35, 0.25])
    if day >= world.new_fraud_day:
        channel[rng.random(count) < WALLET_SHARE] = WALLET

    hour = rng.choice(24, count, p=HOURLY_VOLUME / HOURLY_VOLUME.sum())
    return {
        "second": hour * 3600 + rng.integers(3600, size=count),
        "amount": amount,
        "account": account,
        "merchant": merchant,
        "device": device,
        "ip_address": ip_address,
        "place": place,
        "channel": channel,
        # How far the signals lean the way of fraud. A few honest purchases look odd too.
        "lean": rng.exponential(0.3, count) * (rng.random(count) < np.where(is_away, 0.04, 0.008)),
        "ring": np.zeros(count, dtype=np.int64),
    }


def honest(world: World, rng: Generator, day: int, count: int) -> Rows:
    slot = pick_accounts(world, rng, count)
    # One purchase in ten follows another within minutes, and so makes a burst.
    leader = np.maximum.accumulate(np.where(rng.random(count) < 0.1, 0, np.arange(count)))
    rows = everyday(world, rng, day, slot[leader])
    rows["second"] = soon_after(rng, rows["second"][leader], 600)
    for name in ("device", "ip_address", "channel"):
        rows[name] = rows[name][leader]
    return rows


def strangers(rng: Generator, count: int) -> Array:
    """Devices or addresses never seen before."""
    return rng.integers(2**62, size=count)


def carrier_addresses(world: World, rng: Generator, count: int) -> Array:
    return world.key("carrier", rng.integers(max(world.accounts // 1000, 2), size=count))


def micro_amounts(rng: Generator, count: int) -> Array:
    return np.where(rng.random(count) < 0.5, 0.99, rng.integers(1, 100, count) / 100)


def soon_after(rng: Generator, second: Array, within: int) -> Array:
    later: Array = (second + rng.integers(within, size=len(second))) % DAY
    return later
