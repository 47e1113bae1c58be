"""The golden runs give the same bits in the browser's Python as in CPython."""

import inspect

import pytest

from tests.golden import runs


@pytest.mark.parametrize(("name", "expected"), runs.recorded().items(), ids=list(runs.recorded()))
def test_cpython_and_pyodide_agree_to_the_last_bit(module_lab, name, expected):
    call = f"space['digest'](*{runs.scene_and_seconds(name)!r})"
    in_page = f"(lambda space: exec({inspect.getsource(runs)!r}, space) or {call})({{}})"
    assert module_lab.python(in_page) == expected
    module_lab.check()
