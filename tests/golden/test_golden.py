from pathlib import Path

import pytest

from tests.golden.runs import digest, recorded, scene_and_seconds


@pytest.mark.parametrize(("name", "expected"), recorded().items(), ids=list(recorded()))
def test_the_run_has_not_changed(name, expected):
    assert digest(*scene_and_seconds(name)) == expected


def test_every_preset_has_a_golden_run():
    presets = Path(__file__).parents[2] / "static" / "scenes"
    assert {path.stem for path in presets.glob("*.json")} <= recorded().keys()
