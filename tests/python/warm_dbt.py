"""The fork server imports this, and so does once what each build would otherwise do before its first model.

dbt writes its serializers and reads its macros when it first needs them.
"""

import gc
import tempfile
from pathlib import Path

from dbt.cli.main import dbtRunner
from dbt.parser.manifest import extended_mashumaro_encoder
from dbt_common.tests import enable_test_caching

from quick_dbt import MANIFESTS, graph_key, unpacked

gc.disable()  # a forked process is short, and searching dbt's objects for garbage is slow
enable_test_caching()  # of parsed Jinja, by its text
with tempfile.TemporaryDirectory() as folder:
    project = Path(__file__).parents[2]
    options = [f"--project-dir={project}", f"--profiles-dir={project}", f"--target-path={folder}"]
    options += [f"--log-path={folder}", "--log-level=none"]
    # The static parser starts threads, for which a forked process would wait in vain.
    if manifest := dbtRunner().invoke(["parse", "--no-static-parser", *options]).result:
        MANIFESTS[graph_key(project, {})] = unpacked(manifest.to_msgpack(extended_mashumaro_encoder))
