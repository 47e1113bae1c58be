import pytest
from hypothesis import HealthCheck, settings

from carom.cli import runtime

pytest.register_assert_rewrite("tests.e2e.checks", "tests.e2e.driver", "tests.lab.harness")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def vendor():
    """The folder with the pinned runtime: pyscript/ and pyodide/."""
    return runtime.ensure()
