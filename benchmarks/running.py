"""Runs one real dbt build for a benchmark, and measures it."""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parents[1]


@dataclass
class Build:
    seconds: float
    peak_gigabytes: float
    seconds_by_node: dict[str, float]

    def __str__(self) -> str:
        slowest = sorted(self.seconds_by_node.items(), key=lambda node: -node[1])[:16]
        nodes = ", ".join(f"{name} {seconds:.0f}" for name, seconds in slowest)
        return f"{self.seconds:.0f} s, {self.peak_gigabytes:.1f} GB at the peak (slowest: {nodes})"


def checkout(commit: str, folder: Path) -> Path:
    """The project as it was at a commit, to measure beside today's."""
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def build(
    warehouse: Path,
    layout: str,
    files: Path | None = None,
    *arguments: str,
    project: Path = PROJECT,
    labels: Path | None = None,
    **variables: object,
) -> Build:
    warehouse.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {
        "PYTHONPATH": str(project / "python"),
        "FRAUD_LAYOUT": layout,
        "FRAUD_INPUT": str(files or ""),
        "FRAUD_LABELS": str(labels or ""),
        "FRAUD_WAREHOUSE": str(warehouse),
        "DBT_TARGET_PATH": str(warehouse / "target"),
        "DBT_LOG_PATH": str(warehouse / "logs"),
    }
    command = [Path(sys.executable).with_name("dbt"), "build", *arguments, "--vars", json.dumps(variables)]
    output = warehouse / "output.txt"
    started = time.perf_counter()
    with output.open("w") as log:
        process = subprocess.Popen(command, cwd=project, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(output.read_text()[-4000:])
    results = json.loads((warehouse / "target" / "run_results.json").read_text())["results"]
    return Build(
        seconds=seconds,
        peak_gigabytes=usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024),
        seconds_by_node={result["unique_id"].split(".")[2]: result["execution_time"] for result in results},
    )
