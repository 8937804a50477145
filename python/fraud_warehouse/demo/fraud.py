"""The kinds of fraud. Each makes one day's rows, at a steady share of the day's volume."""

import numpy as np
from numpy.random import Generator

from fraud_warehouse.demo.honest import (
    carrier_addresses,
    everyday,
    micro_amounts,
    pick_accounts,
    soon_after,
    strangers,
)
from fraud_warehouse.demo.world import APP, DAY, ONLINE, PLACES, WALLET, Array, Rows, World

RING_DAYS = 45
BREACH_DAYS = 28


def card_testing(world: World, rng: Generator, day: int) -> Rows:
    """A few tiny charges within minutes, and sometimes a real one."""
    rows = _break_ins(world, rng, day, share=0.001, most_rows=4, within=600)
    count = len(rows["amount"])
    rows["amount"] = np.where(rng.random(count) < 0.75, micro_amounts(rng, count), rows["amount"] * 2)
    return rows


def takeover(world: World, rng: Generator, day: int) -> Rows:
    """Large purchases from a new device, far from home."""
    rows = _break_ins(world, rng, day, share=0.0012, most_rows=2, within=3600)
    rows["amount"] = rows["amount"] * 3 + 20
    return rows


def compromised_merchant(world: World, rng: Generator, day: int) -> Rows:
    """For four weeks, one merchant's customers are charged for what they did not buy."""
    count = rng.poisson(world.daily_rows * 0.001)
    rows = _leaning(rng, everyday(world, rng, day, pick_accounts(world, rng, count)))
    breach = rng.integers(max(world.rows // 75_000, 1), size=count)
    rows["merchant"] = world.current("breach", breach, day, BREACH_DAYS) % world.merchants
    rows["amount"] *= 1.5
    return rows


def ring(world: World, rng: Generator, day: int) -> Rows:
    """Rings cash out through their accounts."""
    rows = _leaning(rng, _ring_rows(world, rng, day, rng.poisson(world.daily_rows * 0.0013)))
    rows["amount"] = rows["amount"] * 2 + 10
    return rows


def ring_cover(world: World, rng: Generator, day: int) -> Rows:
    """The purchases that ring accounts pay for, so as to look ordinary. They are not fraud."""
    return _ring_rows(world, rng, day, rng.poisson(_rings(world) * 4))


def wallet_scam(world: World, rng: Generator, day: int) -> Rows:
    """The late kind: customers are talked into paying by the new wallet, at home, on their own phone."""
    count = rng.poisson(world.daily_rows * 0.004) if day >= world.new_fraud_day else 0
    rows = everyday(world, rng, day, pick_accounts(world, rng, count))
    rows["channel"][:] = WALLET
    rows["amount"] = rows["amount"] + rng.lognormal(4.6, 0.6, count)
    return rows


KINDS = (card_testing, takeover, compromised_merchant, ring, wallet_scam)


def _leaning(rng: Generator, rows: Rows) -> Rows:
    """Most fraud shows in the signals, some strongly; a fifth does not show at all."""
    count = len(rows["lean"])
    rows["lean"] = rng.gamma(3, 0.4, count) * (rng.random(count) < 0.8)
    return rows


def _break_ins(world: World, rng: Generator, day: int, *, share: float, most_rows: int, within: int) -> Rows:
    """A stranger uses an account a few times in a row, at any hour."""
    count = rng.poisson(world.daily_rows * share / ((1 + most_rows) / 2))
    incident = np.repeat(np.arange(count), rng.integers(1, most_rows + 1, count))
    rows = everyday(world, rng, day, pick_accounts(world, rng, count)[incident])
    address = np.where(rng.random(count) < 0.4, carrier_addresses(world, rng, count), strangers(rng, count))
    rows["second"] = soon_after(rng, rng.integers(DAY, size=count)[incident], within)
    rows["device"] = strangers(rng, count)[incident]
    rows["ip_address"] = address[incident]
    rows["place"] = rng.integers(len(PLACES), size=count)[incident]
    rows["channel"] = rng.choice([ONLINE, APP], count, p=[0.7, 0.3])[incident]
    return _leaning(rng, rows)


def _rings(world: World) -> int:
    return max(world.rows // 37_500, 2)


def _ring_rows(world: World, rng: Generator, day: int, count: int) -> Rows:
    """A ring is five to ten accounts, opened for the purpose, on three devices and two addresses."""
    gang = world.current("ring", rng.integers(_rings(world), size=count), day, RING_DAYS)
    member = world.key("member", gang, rng.integers(5 + gang % 6))
    rows = everyday(world, rng, day, member)

    def shared(name: str, choices: int) -> Array:
        return world.key(name, gang, rng.integers(choices, size=count))

    rows["account"] = member
    rows["device"] = np.where(rng.random(count) < 0.8, shared("ring device", 3), world.key("own", member))
    rows["ip_address"] = np.where(
        rng.random(count) < 0.65, shared("ring address", 2), carrier_addresses(world, rng, count)
    )
    rows["place"] = world.key("ring town", gang) % len(PLACES)
    rows["ring"] = gang
    return rows
