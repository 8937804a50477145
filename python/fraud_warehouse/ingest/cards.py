"""Card numbers become a keyed hash and their last four digits before anything is stored."""

import hashlib
import hmac
import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from fraud_warehouse.refusal import Refusal

KEY_FILE = "hash.key"
SHORTEST_KEY = 16
CARD_NUMBER = "[2-6][0-9]{12,18}"


def hash_key(warehouse: Path, may_create: bool = False) -> bytes:
    path = warehouse / KEY_FILE
    key = os.environ.get("FRAUD_HASH_KEY", "").strip()
    if not key and not path.exists():
        if not may_create:
            raise Refusal(
                f"The key that hashed the loaded card numbers is missing. Put back {path}, or set "
                "FRAUD_HASH_KEY to it. With another key no card would match its own history."
            )
        warehouse.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(secrets.token_hex(32))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    key = key or path.read_text().strip()
    if len(key) < SHORTEST_KEY:
        raise Refusal(f"The key in FRAUD_HASH_KEY or {path} needs at least {SHORTEST_KEY} characters.")
    return key.encode()


def key_digest(key: bytes) -> str:
    return hmac.new(key, b"which key is this", "sha256").hexdigest()[:12]


def card_token(cell: str, key: bytes) -> str:
    """SQL for the first 20 hex digits of the card's HMAC-SHA256, a dash and its last four digits."""
    block = (hashlib.sha256(key).digest() if len(key) > 64 else key).ljust(64, b"\0")
    inner, outer = (f"unhex('{bytes(byte ^ pad for byte in block).hex()}')" for pad in (0x36, 0x5C))
    digits = f"replace(replace({cell}, ' ', ''), '-', '')"
    keyed_hash = f"sha256({outer} || unhex(sha256({inner} || encode({digits}))))"
    return f"left({keyed_hash}, 20) || '-' || right({digits}, 4)"


def look_like_cards(distinct_values: Sequence[str]) -> bool:
    """One number in ten passes the Luhn check by chance, so it takes several, and most of the long ones."""
    numbers = _long_numbers(distinct_values)
    passing = sum(map(_passes_luhn, numbers))
    return passing >= 5 and passing >= 0.9 * len(numbers)


def may_be_card(value: str) -> bool:
    return any(map(_passes_luhn, _long_numbers([value])))


def _long_numbers(values: Sequence[str]) -> list[str]:
    numbers = (re.sub("[ -]", "", value) for value in values)
    return [number for number in numbers if re.fullmatch(CARD_NUMBER, number)]


def _passes_luhn(number: str) -> bool:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in number[-2::-2])
    return (sum(map(int, number[::-2])) + sum(doubled)) % 10 == 0
