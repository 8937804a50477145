"""The files that the shop's processor and desk would hand over, with every cell as text."""

from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa

from fraud_warehouse.demo.shop import merchant as shop
from fraud_warehouse.demo.shop.orders import joined, orders_of


def history(orders: int, seed: int, days: int) -> pd.DataFrame:
    """Every attempt of the first days, with its future. A day is the same however many follow."""
    merchant = shop.Merchant.of(orders, seed)
    rows = pd.DataFrame(joined([orders_of(merchant, day) for day in range(days)]))
    rows["id"] = "ch_" + rows["number"].astype(str)
    rows["currency"] = np.array(shop.CURRENCIES)[rows["country"]]
    rate = rows["currency"].map(shop.RATES)
    rows["cents"] = (100 * rows["amount"] / rate).round().astype(int)
    return rows.assign(amount=rows["cents"] / 100 * rate)


@lru_cache(maxsize=1)
def shop_files(orders: int, seed: int, days: int) -> dict[str, pa.Table]:
    """The payments, and the files of the layout's feeds, as they stand at the end of the last day."""
    rows = history(orders, seed, days)
    refunded = (rows["cents"] * rows["refunded_share"]).astype(int).where(rows["refunded_at"] < days, 0)
    buyer, made = rows["buyer"].astype(str), _times(rows["at"])
    payments = {
        "id": rows["id"],
        "Date": made.str[:10],
        "Time": made.str[11:],
        "Cents": rows["cents"],
        "Refunded": refunded,
        "Currency": rows["currency"].str.lower(),
        "Status": rows["status"].where(refunded < rows["cents"], "Refunded"),
        "Customer ID": ("cus_" + buyer).where(rows["joined"].notna()),
        "Email": "buyer" + buyer + "@example.com",
        "Joined": _times(rows["joined"]),
        "Card Brand": np.array(list(shop.BRANDS))[rows["brand"]],
        "Card Fingerprint": "fp_" + buyer,
        "Card Country": np.array(list(shop.COUNTRIES))[rows["country"]],
        "Device": "dev_" + rows["device"].astype(str),
        "IP": rows["device"].map(lambda device: f"2001:db8::{device >> 16:x}:{device & 65535:x}"),
        "IP Country": np.array(list(shop.COUNTRIES))[rows["ip_country"]],
        "Product": np.array(list(shop.PRODUCTS))[rows["product"]],
        "Shipping": np.array(list(shop.SHIPPING))[rows["shipping"]],
        "Risk Score": rows["risk"].astype(int),
    }
    status = np.select([rows["closed_at"] >= days, rows["is_won"]], ["needs_response", "won"], "lost")

    def feed(moment: str, columns: dict[str, object]) -> pa.Table:
        events = pd.DataFrame({"Charge ID": rows["id"], "Created": _times(rows[moment])} | columns)
        return _as_text(events[rows[moment] < days].sort_values("Created", kind="stable"))

    return {
        "payments": _as_text(pd.DataFrame(payments)),
        "disputes": feed(
            "disputed_at", {"id": "du" + rows["id"].str[2:], "Reason": rows["reason"], "Status": status}
        ),
        "warnings": feed("warned_at", {}),
        "verdicts": feed(
            "judged_at", {"Fraud": rows["is_called_fraud"], "By": "desk_" + rows["reviewer"].astype(str)}
        ),
    }


def _times(days: pd.Series) -> pd.Series:
    return (
        (pd.Timestamp(shop.START) + pd.to_timedelta(np.floor(days * 86400), "s"))
        .astype("datetime64[s]")
        .astype("string")
    )


def _as_text(rows: pd.DataFrame) -> pa.Table:
    return pa.table({name: pa.array(rows[name].astype("string")).cast(pa.string()) for name in rows})
