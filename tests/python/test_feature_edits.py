"""A model decides only while its features mean what they meant when it was trained."""

import pytest

from harness import copy_project

PLAN = ["-s", "+int_deciding_models", "--resource-type", "model"]


@pytest.mark.slow
def test_an_edit_that_changes_a_features_values_retires_the_champion_and_no_other_does(demo, tmp_path):
    warehouse = demo.copy(tmp_path / "warehouse")
    warehouse.project = copy_project(tmp_path / "project")
    (step,) = warehouse.project.rglob("builtin_features.sql")
    shipped = step.read_text()

    def able_versions(old, new):
        assert old in shipped
        step.write_text(shipped.replace(old, new))
        warehouse.dbt("build", *PLAN)
        return list(warehouse.inspect("from int_standing_models where can_decide order by all").model_version)

    assert able_versions("ln(1 + amount)", "ln(amount + 1) /* the same */") == [1, 2]
    assert able_versions("ln(1 + amount)", "log10(1 + amount)") == [3, 4]
    assert warehouse.inspect("from int_deciding_models").champion_version[0] == 4
    assert (
        warehouse.inspect("from model_ledger order by all").trained_because[2]
        == "features or settings changed"
    )
