import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.e2e.checks", "tests.e2e.driver", "tests.lab.harness")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
