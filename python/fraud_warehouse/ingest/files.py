"""Finds the files that FRAUD_INPUT or FRAUD_LABELS names, and unpacks them within limits."""

import glob
import gzip
import lzma
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, cast

from fraud_warehouse.ingest.digests import file_digest
from fraud_warehouse.log import say_once
from fraud_warehouse.paths import expanded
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
LARGEST_FILE_BYTES = 20e9  # for commands that have no fraud_max_file_gb var to ask

UNPACKING_ERRORS = (
    OSError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    NotImplementedError,
)
# The data files of such a table include rows that were since changed or deleted.
TABLE_LOGS = {"_delta_log": "Delta", ".hoodie": "Hudi", "metadata/*.metadata.json": "Iceberg"}


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str
    digest: str
    max_bytes: float
    member: zipfile.ZipInfo | None = None

    @property
    def format(self) -> str:
        return _format(self.member.filename if self.member else self.path.name) or "csv"

    @property
    def is_packed(self) -> bool:
        return self.member is not None or self.path.suffix.lower() == ".gz"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.member is None:
            self.check_size(self.path.stat().st_size)
            with gzip.open(self.path) if self.is_packed else self.path.open("rb") as stream:
                yield cast(IO[bytes], stream)
            return
        with zipfile.ZipFile(self.path) as archive:
            self.check_size(self.member.file_size)
            try:
                member = archive.open(self.member)
            except RuntimeError as error:
                raise Refusal("it has a password or an unusual compression. Unzip it first.") from error
            with member:
                yield member

    @contextmanager
    def unpacked(self, scratch: Path) -> Iterator[IO[bytes]]:
        """For formats that are read out of order. A copy has no name, and ends with the process."""
        with self.open() as stream:
            if not self.is_packed:
                yield stream
                return
            with tempfile.TemporaryFile(dir=scratch) as copy:
                while block := stream.read(2**22):
                    self.check_read(stream)
                    copy.write(block)
                yield copy

    def check_limit(self, unpacked_bytes: int) -> None:
        if unpacked_bytes > self.max_bytes:
            raise Refusal(
                f"it holds more than {self.max_bytes / 1e9:g} GB. "
                "Split it, or raise the fraud_max_file_gb var."
            )

    def check_read(self, stream: IO[bytes]) -> None:
        """A gzip file does not state its size, so it is judged by as much of it as has been read."""
        packed = stream.fileobj if isinstance(stream, gzip.GzipFile) else None
        self.check_size(stream.tell(), cast(IO[bytes], packed).tell() if packed else None)

    def check_size(self, unpacked_bytes: int, packed_bytes: int | None = None) -> None:
        self.check_limit(unpacked_bytes)
        packed_bytes = packed_bytes or self.path.stat().st_size
        if unpacked_bytes > max(ALWAYS_UNPACKED_BYTES, LARGEST_PACKING_RATIO * packed_bytes):
            raise Refusal(
                f"it unpacks to over {LARGEST_PACKING_RATIO} times its size. "
                "If that is right, unpack it first."
            )


def find_paths(pattern: str, variable: str) -> list[Path]:
    """In name order. A folder or glob may be empty, but the folder itself must exist."""
    path = expanded(pattern)
    if path.is_file():
        return [path]
    # The folders that exist are meant as they are written, brackets and all.
    root = next(folder for folder in [path, *path.parents] if folder.is_dir())
    rest = path.relative_to(root)
    if rest.parts and not re.search(r"[*?\[]", rest.parts[0]):
        raise Refusal(f"There is nothing at {path.absolute()}. Set {variable} to a file, a folder or a glob.")
    matches = glob.glob(str(rest), root_dir=root, recursive=True) if rest.parts else [""]  # noqa: PTH207
    found = sorted(
        {file for match in matches if not _is_hidden(PurePath(match)) for file in _files(root / match)}
    )
    # A link may lead to a file that is also reached another way.
    files = sorted({file.resolve(): file for file in reversed(found)}.values())
    for folder in {folder for file in files for folder in file.parents if folder.is_relative_to(root)}:
        for log, kind in TABLE_LOGS.items():
            if any(folder.glob(log)):
                raise Refusal(
                    f"Nothing was loaded. {folder} is a table in {kind} format, whose files also hold rows "
                    "that were since changed or deleted. Export the table as plain Parquet files."
                )
    others = {file for file in files if file.suffix.lower() != ".zip" and not _format(file.name)}
    for file in sorted(others):
        say_once(f"Skipped {file}: its name ends in none of {', '.join(FORMATS)}, .gz or .zip.")
    return [file for file in files if file not in others]


def _files(path: Path, within: tuple[Path, ...] = ()) -> Iterator[Path]:
    """A file itself, or the files of a folder and its subfolders, linked ones too."""
    try:
        names = os.listdir(path)  # noqa: PTH208
    except NotADirectoryError:
        yield from [path] if path.is_file() else []
        return
    except OSError as error:
        raise Refusal(f"{path} cannot be opened: {error.strerror}. Nothing was loaded.") from error
    if path.resolve() not in within:
        for name in (name for name in names if not _is_hidden(PurePath(name))):
            yield from _files(path / name, (*within, path.resolve()))


def input_files(
    paths: list[Path], max_bytes: float = LARGEST_FILE_BYTES, digest_of: Callable[[Path], str] = file_digest
) -> Iterator[InputFile]:
    """One for each file, and for each table in a zip."""
    for path in paths:
        is_zip = path.suffix.lower() == ".zip"
        try:
            digest = "too large"  # it is refused when it is opened, so hashing it would only delay that
            if is_zip or path.stat().st_size <= max_bytes:
                digest = digest_of(path)
            members = _members(path) if is_zip else []
        except UNPACKING_ERRORS as error:
            raise Refusal(f"{path} cannot be opened: {error}. Nothing was loaded.") from error
        if not is_zip:
            yield InputFile(path, path.name, digest, max_bytes)
        for place, member in enumerate(members):
            # A zip may hold several files under one name.
            namesakes = sum(later.filename == member.filename for later in members[place + 1 :])
            mark = f" ({namesakes + 1})" if namesakes else ""
            inner = f"/{member.filename}{mark}"
            yield InputFile(path, path.name + inner, digest + inner, max_bytes, member)


def _members(path: Path) -> list[zipfile.ZipInfo]:
    with zipfile.ZipFile(path) as archive:
        files = [
            file for file in archive.infolist() if not (file.is_dir() or _is_hidden(PurePath(file.filename)))
        ]
    tables = [file for file in files if PurePath(file.filename).suffix.lower() in FORMATS]
    if not tables:
        raise Refusal(f"{path} holds no file that ends in one of {', '.join(FORMATS)}. Nothing was loaded.")
    for name in sorted(file.filename for file in set(files) - set(tables)):
        say_once(f"Skipped {name} in {path}: its name ends in none of {', '.join(FORMATS)}.")
    return sorted(tables, key=lambda file: file.filename)


def _format(name: str) -> str | None:
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    return FORMATS.get(suffix, "csv" if not suffix and name.lower().endswith(".gz") else None)


def _is_hidden(path: PurePath) -> bool:
    """Dot files, Excel's lock files, and the markers that Spark and macOS leave."""
    return any(
        part.startswith((".", "~$")) or part in ("_SUCCESS", "_temporary", "__MACOSX") for part in path.parts
    )
