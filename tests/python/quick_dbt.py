"""Runs dbt in a process that is forked with dbt imported, on a project that is parsed once for all tests.

Starting and parsing would otherwise take most of each small build.
"""

import atexit
import json
import os
import sys
from pathlib import Path

from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder

import lean_dbt
from lean_dbt import keep, place

# These and three vars decide the graph. test_structure.py shows that no layout does.
PARSED_FILES = ["*.yml", "macros/**/*.*", "models/**/*.*", "seeds/*.yml", "tests/*.sql", "tests/generic/*"]
MANIFESTS = {}


def run(project, environment, arguments, variables, output, cache):
    with output.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    os.chdir(project)
    os.environ.clear()
    os.environ.update(environment)
    lean_dbt.share_compiled_templates(cache)
    lean_dbt.skip_repeated_work()
    # A test watches the builds that it kills, whose threads and writes must stay as they are.
    is_watched = "--debug" in arguments
    if not is_watched:
        lean_dbt.drop_debug_events()
        lean_dbt.do_not_wait_for_the_disk()
    options = ["--vars", json.dumps(variables), "--log-level-file", "none"]
    # Each core has a worker.
    threads = ["--threads", "1"] if arguments[0] in ("build", "run") and not is_watched else []
    manifest = None if arguments[0] == "parse" else parsed(variables, options, cache)
    result = dbtRunner(manifest).invoke([*arguments, *options, *threads])
    atexit._run_exitfuncs()  # a forked process would skip them
    sys.exit(not result.success)


def parsed(variables, options, cache):
    key = graph_key(Path(), variables)
    if key not in MANIFESTS:
        if not (path := place(cache, key)).exists():
            manifest = dbtRunner().invoke(["parse", "--quiet", "--no-write-json", *options]).result
            if manifest is None:
                return None
            keep(path, manifest.to_msgpack(extended_mashumaro_encoder))
        MANIFESTS[key] = unpacked(path.read_bytes())
    for node in MANIFESTS[key].nodes.values():
        if node.resource_type == "seed":
            node.root_path = str(Path.cwd())
    return MANIFESTS[key]


def graph_key(project, variables):
    files = (path for glob in PARSED_FILES for path in sorted(project.glob(glob)))
    models = (variables.get(name) or None for name in ["fraud_labels_model", "fraud_transactions_model"])
    texts = (f"{path.relative_to(project)} {path.read_text()}" for path in files)
    return *texts, *models, bool(variables.get("fraud_lab"))


def unpacked(packed):
    manifest = Manifest.from_msgpack(packed, decoder=extended_mashumuro_decoder)
    manifest.build_flat_graph()
    return manifest
