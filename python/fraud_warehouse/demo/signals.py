"""Signals v1..v28, which lean by class roughly as those of the ULB credit card data do."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from fraud_warehouse.demo.world import Array

# From the ULB data: each signal's standard deviation among legitimate rows, and its mean among frauds.
PROFILE = {
    "v1": (1.93, -4.77), "v2": (1.64, 3.62), "v3": (1.46, -7.03), "v4": (1.40, 4.54),
    "v5": (1.36, -3.15), "v6": (1.33, -1.40), "v7": (1.18, -5.57), "v8": (1.16, 0.57),
    "v9": (1.09, -2.58), "v10": (1.04, -5.68), "v11": (1.00, 3.80), "v12": (0.95, -6.26),
    "v13": (1.00, -0.11), "v14": (0.90, -6.97), "v15": (0.92, -0.09), "v16": (0.84, -4.14),
    "v17": (0.75, -6.67), "v18": (0.82, -2.25), "v19": (0.81, 0.68), "v20": (0.77, 0.37),
    "v21": (0.72, 0.71), "v22": (0.72, 0.01), "v23": (0.62, -0.04), "v24": (0.61, -0.11),
    "v25": (0.52, 0.04), "v26": (0.48, 0.05), "v27": (0.40, 0.17), "v28": (0.33, 0.08),
}  # fmt: skip

# Shifts, in standard deviations, of signals that say nothing of the older kinds of fraud.
WALLET_SHIFT = {"v26": 3.5}
SCAM_SHIFT = {"v13": 3.0, "v15": -3.0, "v22": 2.5, "v25": -2.5}


def signals(rng: Generator, lean: Array, is_wallet: Array, is_scam: Array) -> Iterator[tuple[str, Array]]:
    count = len(lean)
    # One noise level for the whole row gives heavy tails.
    noise = rng.lognormal(-0.09, 0.3, count).astype(np.float32)
    leaning = np.flatnonzero(lean)
    for name, (spread, fraud_mean) in PROFILE.items():
        values = rng.standard_normal(count, dtype=np.float32) * noise * spread
        values[leaning] += lean[leaning] * fraud_mean * rng.normal(1, 0.4, len(leaning))
        for shifts, rows in ((WALLET_SHIFT, is_wallet), (SCAM_SHIFT, is_scam)):
            if name in shifts:
                values[rows] += shifts[name] * spread
        yield name, values
