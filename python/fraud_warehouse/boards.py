"""The dashboards in charts/: one HTML report, or a local server with filters.

Both call dbt-charts as a library, so nothing here reaches the telemetry of its command line.
"""

import html
import json
import re
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from dbt_charts.agent_api.project_session import ProjectSession
from dbt_charts.cli.filesystem_project import FilesystemProject

from fraud_warehouse.new_project import PROJECT
from fraud_warehouse.refusal import Refusal

HOST = "127.0.0.1"
SIMULATED = "from warehouse_status where is_simulated"
FIRST_BOARDS = ["overview", "patterns", "models", "desk", "health"]

PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; font-src data:">
<title>{title}</title>
<style>
  body {{ max-width: 1280px; margin: auto; background: white; font: 15px system-ui, sans-serif }}
  nav {{ position: sticky; top: 0; display: flex; gap: 2em; padding: 1em 4%; background: #f2f3f5 }}
  small {{ margin-left: auto; color: #555 }}
  iframe {{ display: block; width: 100%; border: 0; border-bottom: 1px solid #ccc; scroll-margin-top: 3em }}
</style>
<nav><b>{title}</b>{links}<small>The filters work in <code>fraud-warehouse dashboards</code>.</small></nav>
{frames}
"""


def report(warehouse: Path, output: Path | None) -> None:
    output = output or warehouse / "report.html"
    title = "Fraud report on simulated data" if _holds(warehouse, SIMULATED) else "Fraud report"
    with _charts_project(warehouse) as root, ProjectSession.open(root) as session:
        names = sorted(path.stem for path in (root / "charts").glob("*.yml") if path.stem != "meta")
        names = [name for name in FIRST_BOARDS if name in names] + [n for n in names if n not in FIRST_BOARDS]
        frames = [_frame(name, _render(session, name)) for name in names]
    page = PAGE.format(
        title=title,
        links="".join(f'<a href="#{name}">{name.title()}</a>' for name in map(html.escape, names)),
        frames="\n".join(frames),
    )
    try:
        output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {output}: {error.strerror}.") from error
    print(f"Wrote {output}.")


def serve(warehouse: Path, port: int) -> None:
    from dbt_charts.core.serve.server import create_server
    from dbt_charts.core.serve.shutdown import build_server
    from starlette.middleware.trustedhost import TrustedHostMiddleware

    data = "simulated data" if _holds(warehouse, SIMULATED) else warehouse
    with _charts_project(warehouse) as root:
        try:
            listener = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise Refusal(f"Cannot listen on port {port}: {error}. Choose another with --port.") from error
        # A cache would show old figures after a build, and keep a copy of them outside the warehouse.
        app = create_server(FilesystemProject(root), no_cache=True)
        # There is no login, so a web page must not get in by pointing its own name at this address.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
        port = listener.getsockname()[1]
        print(f"Dashboards on {data}: http://{HOST}:{port}/overview/ (Ctrl-C stops them)", flush=True)
        build_server(app, HOST, port, log_level="warning", timeout_graceful_shutdown=3).run([listener])


@contextmanager
def _charts_project(warehouse: Path) -> Iterator[Path]:
    """A scratch dbt-charts project, whose only source is this warehouse's published marts."""
    config = {
        "sources": {"marts": {"type": "duckdb", "path": str(warehouse.resolve() / "marts.duckdb")}},
        "server": {"debug": False},
    }
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copytree(_charts_folder(), root / "charts")
        if not _holds(warehouse, "from duckdb_tables() where table_name = 'tree_rules'"):
            (root / "charts/lab.yml").unlink(missing_ok=True)
        (root / "dbt_charts.yml").write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
        yield root


def _charts_folder() -> Path:
    """The boards of the project in this folder, which its owner may have edited, else the packaged ones."""
    is_in_project = Path("macros/layouts/builtin_layouts.sql").exists() and Path("charts").is_dir()
    return Path("charts") if is_in_project else PROJECT / "charts"


def _holds(warehouse: Path, query: str) -> bool:
    """Whether the query finds a row. Refuses marts that are missing or cannot be opened."""
    marts = warehouse / "marts.duckdb"
    if not marts.is_file():
        raise Refusal(f"There is no {marts}. Run `dbt build` first, or name the folder with --warehouse.")
    try:
        with duckdb.connect(marts, read_only=True) as connection:
            return bool(connection.sql(query).fetchall())
    except duckdb.Error as error:
        raise Refusal(f"Cannot read {marts}: {str(error).splitlines()[0]}") from error


def _render(session: ProjectSession, name: str) -> str:
    board = session.project.path(f"charts/{name}.yml").read_board()
    result = session.render_board(board, format="html", use_cache=False, standalone=True)
    for error in filter(None, [*result.validation_errors, result.board_error, *result.chart_errors]):
        raise Refusal(
            f"Cannot draw charts/{name}.yml. Mend it, or run `dbt build` if the marts are older than it.\n"
            f"{error.message}"
        )
    return str(result.data)


def _frame(name: str, page: str) -> str:
    """Each board is a whole page, with ids and scripts of its own, so it gets a frame of its shape."""
    size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', page)
    assert size, "a board is one SVG picture"
    return (
        f'<iframe id="{html.escape(name)}" title="{html.escape(name)}" sandbox="allow-scripts" '
        f'scrolling="no" style="aspect-ratio: {size[1]} / {size[2]}" srcdoc="{html.escape(page)}"></iframe>'
    )
