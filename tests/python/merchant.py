"""A story whose layout has outcomes and every kind of feed."""

from story import Story, at

EVENT = {"transaction_id": "charge", "time": "at"}
FEEDS = {
    "disputes": EVENT
    | {"kind": "dispute", "files": "disputes*", "id": "id", "reason": "why", "status": "status"}
    | {"is_fraud": {"sql": "why = 'fraudulent'"}},
    "warnings": EVENT | {"kind": "fraud_warning", "files": "EFW*"},
    "desk": EVENT | {"kind": "verdict", "files": "verdicts*", "is_fraud": "fraud", "reviewer": "by"},
    "refunds": EVENT | {"kind": "refund", "files": "refunds*", "amount": "amount"},
}
HEADERS = {
    "payments": "id,time,amount,account,fraud,status,brand",
    "disputes": "charge,at,id,why,status",
    "efw": "charge,at",
    "verdicts": "charge,at,fraud,by",
    "refunds": "charge,at,amount",
    "labels": "transaction_id,reported_at,is_fraud",
}


class Merchant(Story):
    """The models have shop_demo's settings: silence means legitimate once the disputes are 60 days on."""

    def __init__(self, shop, folder, **keys):
        keys = {
            "outcome": "status",
            "network": "brand",
            "feeds": FEEDS,
            "labels_list_frauds_only": True,
        } | keys
        super().__init__(shop, folder, **keys)

    def gets(self, **files):
        self.files += 1
        write_files(self.loader.inbox, self.labels, self.files, files)
        self.loader.load(labels=self.labels)
        return self


def write_files(inbox, labels, number, files):
    """Each file is a list of rows, whose second cell is a day or None."""
    for name, rows in files.items():
        lines = [",".join(map(str, [id, "" if day is None else at(day), *rest])) for id, day, *rest in rows]
        folder = inbox if name == "payments" else labels
        (folder / f"{name}_{number}.csv").write_text("\n".join([HEADERS[name], *lines, ""]))


def payment(id, day=0, label="", status="paid", brand="Visa"):
    return id, day, 100, id, label, status, brand


LATER = [payment(f"later {n}", 100, brand="Amex") for n in range(12)]
