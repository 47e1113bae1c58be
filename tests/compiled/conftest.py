"""`make test-compiled` runs this folder, once it has built both engines."""

from tests.e2e.conftest import browser, new_lab, served  # noqa: F401
