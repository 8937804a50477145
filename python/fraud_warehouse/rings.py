"""Communities of accounts that share devices and other attributes, with ids that last."""

import numpy as np
import pandas as pd
import pyarrow as pa

from fraud_warehouse.relations import Relation, to_frame

LEDGER = pa.schema(
    {"revision": pa.int64(), "account_id": pa.string(), "ring_number": pa.int64(), "is_member": pa.bool_()}
)
SMALLEST_RING = 3
# A shared personal attribute links two accounts with a strength of 1, and an IP address with this.
IP_ADDRESS_STRENGTH = 0.5
# Two groups join when the mean strength between them is above this: just over a fifth, to avoid ties.
JOINING_STRENGTH = 0.21


def ring_changes(shared_attributes: Relation, ledger: Relation | None) -> pa.Table:
    """The ledger's new rows: one for each account that joined, left or changed its ring."""
    history = LEDGER.empty_table().to_pandas() if ledger is None else to_frame(ledger)
    last = history.sort_values("revision").drop_duplicates("account_id", keep="last")
    members = numbered(communities(to_frame(shared_attributes)), last, max(history.ring_number, default=0))

    before = last[last.is_member].set_index("account_id").ring_number
    joined = members[members != before.reindex(members.index)]
    left = before.loc[before.index.difference(members.index)]
    return pa.table(
        {
            "revision": np.full(len(joined) + len(left), max(history.revision, default=0) + 1),
            "account_id": [*joined.index, *left.index],
            "ring_number": [*joined, *left],
            "is_member": np.repeat([True, False], [len(joined), len(left)]),
        },
        schema=LEDGER,
    )


def communities(uses: pd.DataFrame) -> pd.DataFrame:
    """Each account_id in a group of three or more, in order, with its `community`."""
    if uses.empty:
        return pd.DataFrame({"account_id": uses.account_id, "community": 0})

    from scipy import sparse
    from sknetwork.clustering import Louvain

    account, account_ids = pd.factorize(uses.account_id, sort=True)
    attribute = uses.groupby(["attribute_kind", "attribute_value"]).ngroup().to_numpy()
    strength = np.where(uses.is_personal, 1, IP_ADDRESS_STRENGTH)
    weighted = sparse.csr_matrix((strength, (account, attribute)))
    links = sparse.triu(weighted @ weighted.sign().T, k=1)
    links = (links + links.T).tocsr()
    links.sort_indices()

    # Plain modularity merges small groups more readily the larger the rest of the graph is. Potts modularity
    # at this resolution compares each pair with a constant, so a ring depends on its own links alone.
    total = links.sum()
    labels = Louvain(
        modularity="potts",
        resolution=JOINING_STRENGTH * len(account_ids) ** 2 / total,
        tol_optimization=1e-3 / total,
        tol_aggregation=1e-3 / total,
        return_probs=False,
        return_aggregate=False,
    ).fit_predict(links)
    found = pd.DataFrame({"account_id": account_ids, "community": labels})
    return found[np.bincount(labels)[labels] >= SMALLEST_RING]


def numbered(found: pd.DataFrame, last: pd.DataFrame, highest_number: int) -> pd.Series:
    """Each account's ring number. A number goes to the community that kept most of that ring's members.

    Failing those, former members count, so a ring that falls quiet comes back under its old number.
    One account in common is not enough, and a number is never given to strangers.
    """
    # Naming a community by its first account makes every tie fall the same way.
    community = found.groupby("community").account_id.transform("first")
    overlaps = (
        found.assign(community=community)
        .merge(last, on="account_id")
        .groupby(["community", "ring_number"], as_index=False)
        .agg(members=("is_member", "sum"), ever=("is_member", "size"))
        .query("ever >= 2")
        .sort_values(["members", "ever", "ring_number", "community"], ascending=[False, False, True, True])
    )
    numbers: dict[str, int] = {}
    taken: set[int] = set()
    for name, number in zip(overlaps.community, overlaps.ring_number, strict=True):
        if name not in numbers and number not in taken:
            numbers[name] = number
            taken.add(number)
    new = [name for name in community.unique() if name not in numbers]
    numbers |= {name: number for number, name in enumerate(new, start=highest_number + 1)}
    return community.map(numbers).astype("int64").set_axis(found.account_id)
