"""Runs one share of the tests in Pyodide. in_pyodide.py starts it."""

import sys
import types

import pytest

import carom


class NoPygame(types.ModuleType):
    """A test that touches it is skipped, and is listed with the reason."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        __tracebackhide__ = True
        pytest.skip("pygame has no wheel for Pyodide")


class Share:
    def __init__(self, number, count):
        self.number, self.count = number, count

    def pytest_collection_modifyitems(self, items):
        items[:] = items[self.number :: self.count]


def main(number, count, *arguments):
    assert carom.compiled
    sys.modules["pygame"] = NoPygame("pygame")
    # Pyodide cannot redirect file descriptors.
    options = "--capture=sys", "-rfEs", "-p", "no:cacheprovider", "-p", "no:faulthandler"
    return int(pytest.main([*options, *arguments], plugins=[Share(int(number), int(count))]))
