"""Finds the files that FRAUD_INPUT or FRAUD_LABELS names, and unpacks them within limits."""

import glob
import gzip
import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, cast

from fraud_warehouse.log import say
from fraud_warehouse.refusal import Refusal

FORMATS = {
    ".csv": "csv",
    ".tsv": "csv",
    ".txt": "csv",
    ".parquet": "parquet",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".xlsx": "xlsx",
}
# Transactions pack to a tenth or so. A file far beyond that is refused long before the size limit.
LARGEST_PACKING_RATIO = 200
ALWAYS_UNPACKED_BYTES = 50_000_000

UNPACKING_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str
    digest: str
    member: str | None = None  # its name inside a zip

    @property
    def format(self) -> str:
        return _format(self.member or self.path.name) or "csv"

    @property
    def is_packed(self) -> bool:
        return self.member is not None or self.path.suffix.lower() == ".gz"

    @contextmanager
    def open(self, max_bytes: float) -> Iterator[IO[bytes]]:
        if self.member is None:
            self.check_size(self.path.stat().st_size, max_bytes)
            with gzip.open(self.path) if self.is_packed else self.path.open("rb") as stream:
                yield cast(IO[bytes], stream)
            return
        with zipfile.ZipFile(self.path) as archive:
            self.check_size(archive.getinfo(self.member).file_size, max_bytes)
            try:
                member = archive.open(self.member)
            except RuntimeError as error:
                raise Refusal("it has a password or an unusual compression. Unzip it first.") from error
            with member:
                yield member

    def check_size(self, unpacked_bytes: int, max_bytes: float) -> None:
        if unpacked_bytes > max_bytes:
            raise Refusal(
                f"it holds more than {max_bytes / 1e9:g} GB. Split it, or raise the fraud_max_file_gb var."
            )
        if unpacked_bytes > max(ALWAYS_UNPACKED_BYTES, LARGEST_PACKING_RATIO * self.path.stat().st_size):
            raise Refusal(
                f"it unpacks to over {LARGEST_PACKING_RATIO} times its size. "
                "If that is right, unpack it first."
            )


def find_paths(pattern: str, variable: str) -> list[Path]:
    """In name order. A folder or glob may be empty, but the folder itself must exist."""
    path = Path(pattern).expanduser()
    if path.is_file():
        return [path]
    if path.is_dir():
        root, found = path, list(path.rglob("*"))
    else:
        root = next(folder for folder in path.parents or [path] if not re.search(r"[*?\[]", str(folder)))
        if not re.search(r"[*?\[]", pattern) or not root.is_dir():
            raise Refusal(
                f"There is nothing at {path.absolute()}. Set {variable} to a file, a folder or a glob."
            )
        matched = [Path(match) for match in glob.glob(str(path), recursive=True)]  # noqa: PTH207
        found = [inner for match in matched for inner in (match.rglob("*") if match.is_dir() else [match])]
    files = sorted({file for file in found if file.is_file() and not _is_hidden(file.relative_to(root))})
    others = {file for file in files if file.suffix.lower() != ".zip" and not _format(file.name)}
    for file in sorted(others):
        say(f"Skipped {file}: its name ends in none of {', '.join(FORMATS)}, .gz or .zip.")
    return [file for file in files if file not in others]


def input_files(paths: list[Path]) -> Iterator[InputFile]:
    """One for each file, and for each table in a zip."""
    for path in paths:
        is_zip = path.suffix.lower() == ".zip"
        try:
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()[:32]
            members = _members(path) if is_zip else []
        except UNPACKING_ERRORS as error:
            raise Refusal(f"{path} cannot be opened: {error}. Nothing was loaded.") from error
        if not is_zip:
            yield InputFile(path, path.name, digest)
        for member in members:
            yield InputFile(path, f"{path.name}/{member}", f"{digest}/{member}", member)


def _members(path: Path) -> list[str]:
    with zipfile.ZipFile(path) as archive:
        names = sorted(
            name for name in archive.namelist() if name[-1] != "/" and not _is_hidden(PurePath(name))
        )
    tables = [name for name in names if PurePath(name).suffix.lower() in FORMATS]
    if not tables:
        raise Refusal(f"{path} holds no file that ends in one of {', '.join(FORMATS)}. Nothing was loaded.")
    for name in sorted(set(names) - set(tables)):
        say(f"Skipped {name} in {path}: its name ends in none of {', '.join(FORMATS)}.")
    return tables


def _format(name: str) -> str | None:
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    return FORMATS.get(suffix, "csv" if not suffix and name.lower().endswith(".gz") else None)


def _is_hidden(path: PurePath) -> bool:
    """Dot files, Excel's lock files, and the markers that Spark and macOS leave."""
    return any(
        part.startswith((".", "~$")) or part in ("_SUCCESS", "_temporary", "__MACOSX") for part in path.parts
    )
