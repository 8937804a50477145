"""`fraud-warehouse hash-card`. It takes no number as an argument, which the shell's history would keep."""

import sys
from getpass import getpass
from pathlib import Path

import duckdb

from fraud_warehouse.ingest import values
from fraud_warehouse.ingest.cards import card_token, hash_key
from fraud_warehouse.refusal import Refusal


def print_card_ids(warehouse: Path) -> None:
    token = card_token(values.text(values.trimmed("card")), hash_key(warehouse))
    lines = [getpass("Card number (not shown): ")] if sys.stdin.isatty() else sys.stdin.read().splitlines()
    cards = [line for line in lines if line.strip()]
    if not cards:
        raise Refusal("No card number was given. Type one when asked, or pipe in one a line.")
    for card in cards:
        print(duckdb.execute(f"select {token} from (select ? as card)", [card]).fetchall()[0][0])
