"""Runs a learner's Python so that its mistakes come back as a Fault with a line.

The page has one thread, so nothing outside can stop a loop. Instead every loop, comprehension
and function gets a call that raises once time is up, and raises again if that is caught.
A long call into the library has none of those, so the host's alarm interrupts it, once.
"""

import ast
import contextlib
import io
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from types import CodeType
from typing import Any

from carom.lab.kit.faults import Fault, FaultError
from carom.lab.kit.host import Host

TIME_LIMIT = 0.8
FILENAME = "<your rule>"
_ALARM_LATER = 0.5  # than the time limit, whose own check is the surer
_CHECK = "__in_time__"
# Calls that pass through C, as to __repr__, overflow a browser's stack before Python's own limit.
_DEEPEST_CALL = 250
_OUTPUT_LINES = 60
_OUTPUT_LETTERS = 6000


class _TimeUp(BaseException):
    pass


class Output(io.TextIOBase):
    """The tail of what was printed."""

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> int:
        self._text = (self._text + text[-_OUTPUT_LETTERS:])[-_OUTPUT_LETTERS:]
        return len(text)

    @property
    def text(self) -> str:
        return "\n".join(self._text.splitlines()[-_OUTPUT_LINES:])


def _with_time_checks(tree: ast.Module) -> ast.Module:
    def check(at: ast.AST) -> ast.expr:
        return ast.copy_location(ast.Call(ast.Name(_CHECK, ast.Load()), [], []), at)

    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.While, ast.For, ast.AsyncFor, ast.FunctionDef)):
            node.body.insert(0, ast.copy_location(ast.Expr(check(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, check(node.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [check(node), node.body]), node)
    return ast.fix_missing_locations(tree)


def compiled(source: str, rewrite: Callable[[ast.Module], None] = lambda _: None) -> CodeType:
    """To be run with a Runner's `names`, inside its `guard`."""
    rewrite(tree := ast.parse(source, FILENAME))
    return compile(_with_time_checks(tree), FILENAME, "exec")


def _no_input(*_: object) -> str:
    raise RuntimeError("input() would stop the page; use the controls instead")


def _fault(error: BaseException, host: Host) -> Fault:
    if isinstance(error, FaultError):
        return error.fault
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        is_wide = re.search(r"U\+(FF|30|201)", error.msg)  # typed with a Chinese input method
        key = "rule.wide" if is_wide else "rule.error"
        return Fault(key, error.lineno, error.msg, type(error).__name__)
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
    line = lines[-1] if lines else None
    if isinstance(error, _TimeUp | KeyboardInterrupt):
        return Fault("rule.endless", line)
    missing = (error.name or "") if isinstance(error, ModuleNotFoundError) else ""
    if missing.partition(".")[0] in sys.stdlib_module_names and host.awaits_library():
        return Fault("rule.library_late", line, missing)
    # This form has Python's "Did you mean" hints.
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    message = "".join(summary.format_exception_only()).partition(": ")[2]
    return Fault("rule.error", line, message.strip()[:300], type(error).__name__)


class Runner:
    def __init__(self, host: Host, time_limit: float = TIME_LIMIT) -> None:
        self._host, self._now, self._time_limit = host, host.now, time_limit
        self._deadline = 0.0

    @property
    def names(self) -> dict[str, object]:
        return {"__name__": "__main__", "input": _no_input, _CHECK: self._in_time}

    def _in_time(self) -> bool:
        if self._now() > self._deadline:
            raise _TimeUp
        return True

    @contextlib.contextmanager
    def guard(self, output: Output) -> Iterator[None]:
        """One time limit for the whole block. Whatever goes wrong in it raises FaultError."""
        self._deadline = self._now() + self._time_limit
        usual_limit, depth = sys.getrecursionlimit(), sum(1 for _ in traceback.walk_stack(None))
        sys.setrecursionlimit(depth + _DEEPEST_CALL)
        self._host.alarm(self._time_limit + _ALARM_LATER)
        try:
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
                try:
                    yield
                finally:
                    self._host.alarm(0)
            self._in_time()
        except BaseException as error:  # exit() and KeyboardInterrupt too
            raise FaultError(_fault(error, self._host)) from None
        finally:
            sys.setrecursionlimit(usual_limit)

    def define(self, source: str, name: str, given: Mapping[str, object]) -> Callable[..., Any]:
        """The function called `name` in `source`. Call this, and it, inside `guard`."""
        names = {**given, **self.names}
        exec(compiled(source), names)
        function = names.get(name)
        if not callable(function):
            raise FaultError(Fault("rule.missing", None, name))
        return function
