"""`fraud-warehouse init`: copy out the dbt project that this package carries."""

import shlex
import shutil
from pathlib import Path

from fraud_warehouse.refusal import Refusal

_PACKAGE = Path(__file__).parent
# A wheel holds the project. An editable install stands inside it.
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]

PARTS = ["dbt_project.yml", "profiles.yml", "charts", "macros", "models", "seeds", "tests"]


def init(folder: Path) -> None:
    files = _project_files()
    try:
        if taken := [file for file in files if _differs(folder / file, PROJECT / file)]:
            others = f" and {len(taken) - 1} more of the project's files" if len(taken) > 1 else ""
            raise Refusal(
                f"Nothing was written: {folder} already has its own {taken[0]}{others}. Choose a new folder. "
                "To add fraud-warehouse to a dbt project of yours, install it as a dbt package."
            )
        for file in [*files, Path(".gitignore")]:
            if not (folder / file).exists():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(PROJECT / file, folder / file)
    except OSError as error:
        raise Refusal(f"Cannot write the project to {folder}: {error.strerror}.") from error
    print(f"The project is in {folder}. To build the simulated demo:\n")
    print(f"  cd {shlex.quote(str(folder))}\n  dbt build")


def _project_files() -> list[Path]:
    paths = (path for part in PARTS for path in [PROJECT / part, *sorted((PROJECT / part).rglob("*"))])
    files = (path.relative_to(PROJECT) for path in paths if path.is_file())
    return [
        file for file in files if "__pycache__" not in file.parts and not file.is_relative_to("tests/python")
    ]


def _differs(theirs: Path, ours: Path) -> bool:
    if not theirs.exists():
        return theirs.is_symlink()
    return theirs.is_dir() or theirs.read_bytes() != ours.read_bytes()
