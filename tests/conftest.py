import os

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

from carom.cli import runtime

pytest.register_assert_rewrite("tests.e2e.checks", "tests.e2e.driver", "tests.lab.harness")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    report_multiple_bugs=False,
    # Shrinking a long run can take minutes: NO_SHRINK=1 reports a failure as it was found.
    phases=[Phase.explicit, Phase.generate] if os.environ.get("NO_SHRINK") else [*Phase][:-1],
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws constants from whichever of our modules are loaded, so its examples would
# depend on which tests had run before.
providers.is_local_module_file = lambda path: False


@pytest.fixture(scope="session")
def vendor():
    """The folder with the pinned runtime: pyscript/ and pyodide/."""
    return runtime.ensure()
