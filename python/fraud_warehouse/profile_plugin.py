"""A dbt-duckdb plugin that creates the warehouse folder before dbt connects."""

import gc
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # Python would otherwise spend a tenth of a small build searching dbt's manifest for garbage.
        gc.freeze()
        if self.creds is not None:
            Path(self.creds.path).parent.mkdir(parents=True, exist_ok=True)
