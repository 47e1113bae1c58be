import pytest

from carom.cli import runtime


@pytest.fixture(scope="session")
def vendor():
    return runtime.ensure()
