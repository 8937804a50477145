"""The simulated people and shops.

A trait is a hash of who has it, so no population is stored and any day can be simulated alone.
"""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rows = dict[str, Array]

DAY = 86_400
ONLINE, IN_STORE, APP, WALLET = range(4)
CHANNELS = ["online", "in_store", "app", "wallet"]

# Each merchant category, with how dear it is.
CATEGORIES = {
    "grocery": 0.9, "restaurant": 0.7, "fuel": 1.0, "transport": 0.3, "clothing": 1.4,
    "pharmacy": 0.6, "digital_goods": 0.25, "electronics": 3.5, "travel": 4.5, "home": 1.8,
}  # fmt: skip

PLACES = {
    "Amsterdam": (52.37, 4.90), "Athens": (37.98, 23.73), "Berlin": (52.52, 13.40),
    "Brussels": (50.85, 4.35), "Dublin": (53.35, -6.26), "Helsinki": (60.17, 24.94),
    "Lisbon": (38.72, -9.14), "London": (51.51, -0.13), "Lyon": (45.76, 4.84),
    "Madrid": (40.42, -3.70), "Milan": (45.46, 9.19), "Munich": (48.14, 11.58),
    "Oslo": (59.91, 10.75), "Paris": (48.86, 2.35), "Prague": (50.08, 14.44),
    "Rome": (41.90, 12.50), "Vienna": (48.21, 16.37), "Warsaw": (52.23, 21.01),
}  # fmt: skip


@dataclass(frozen=True)
class World:
    rows: int
    new_fraud_day: int
    seed: int

    @property
    def daily_rows(self) -> float:
        return self.rows / 90

    @property
    def accounts(self) -> int:
        return max(self.rows // 50, 100)

    @property
    def merchants(self) -> int:
        return max(self.rows // 300, 50)

    def key(self, name: str, *parts: Array | int) -> Array:
        """A 62-bit number fixed by the seed, the name and the parts (SplitMix64's mixing)."""
        state = np.array([zlib.crc32(f"{self.seed} {name}".encode())], dtype=np.uint64)
        for part in parts:
            state = (state + np.asarray(part).astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
            state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            state ^= state >> np.uint64(31)
        return (state >> np.uint64(2)).astype(np.int64)

    def chance(self, name: str, *parts: Array | int) -> Array:
        """A fixed draw between 0 and 1."""
        return self.key(name, *parts) / 2.0**62

    def current(self, name: str, slot: Array, day: int, lifetime: int) -> Array:
        """Who or what fills each slot on this day. Slots turn over at staggered times."""
        return self.key(name, slot, (day + self.key(f"{name} start", slot) % lifetime) // lifetime)

    def category(self, merchant: Array) -> Array:
        return merchant % len(CATEGORIES)
