"""A file is known by a digest of its bytes. One that is untouched is not read again for it."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

# The coarsest file systems keep times to two seconds, within which a file could change again unseen.
SETTLED_SECONDS = 3


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


@contextmanager
def remembering(record: Path) -> Iterator[Callable[[Path], str]]:
    """file_digest, but that the file `record` has the digests of the files that it has read."""
    noted = json.loads(record.read_text()) if record.exists() else {}
    before = dict(noted)

    def digest_of(path: Path) -> str:
        name, status = str(path.resolve()), path.stat()
        stamp = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
        if name in noted and noted[name]["stamp"] == stamp:
            return str(noted[name]["digest"])
        is_settled = time.time() - max(status.st_mtime, status.st_ctime) > SETTLED_SECONDS
        digest = file_digest(path)
        if is_settled:
            noted[name] = {"stamp": stamp, "digest": digest}
        return digest

    yield digest_of
    if noted != before:
        draft = record.with_suffix(".draft")
        draft.write_text(json.dumps({name: noted[name] for name in noted if Path(name).exists()}))
        draft.replace(record)
