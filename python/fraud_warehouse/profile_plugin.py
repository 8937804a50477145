"""A dbt-duckdb plugin that readies the warehouse folder before dbt connects."""

import gc
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from fraud_warehouse.paths import expanded


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # Python would otherwise spend a tenth of a small build searching dbt's manifest for garbage.
        gc.freeze()
        gc.set_threshold(50_000)

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Runs just before each time that dbt opens the file, whose errors it would show as a traceback."""
        path = expanded(creds.path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            duckdb.connect(path, config=config).close()
        except OSError as error:
            raise DbtRuntimeError(
                f"Cannot make {path.parent}: {error.strerror}. Check FRAUD_WAREHOUSE."
            ) from None
        except duckdb.IOException as error:
            is_in_use = "lock" in str(error) or "another process" in str(error)
            advice = "Another build or program has it open. Wait for that to end, or close it.\n" * is_in_use
            raise DbtRuntimeError(f"Cannot open {path}. {advice}{error}") from None
