"""Runs a command as a well-behaved process, whatever its streams, signals and errors."""

import contextlib
import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator

from carom import SceneError
from carom.cli.errors import CommandError

_INTERRUPTED = 130
_CLOSED_PIPE = 141  # what a shell reports for other commands in `... | head`
_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def run_command(command: Callable[[], int]) -> int:
    """The exit status of `command`. A failure becomes one plain message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")
    # With no standard error, `print` would put messages among the results.
    with contextlib.redirect_stderr(sys.stderr or io.StringIO()), _unwinding_on_signals():
        try:
            status = command()
            if sys.stdout:
                sys.stdout.flush()
            return status
        except (CommandError, SceneError) as error:
            return _report(f"carom: {error}")
        except OSError as error:
            if _is_closed_pipe(error):
                return _CLOSED_PIPE
            cause = f"{error.filename}: {error.strerror}" if error.filename else error
            return _report(f"carom: {cause}")
        except KeyboardInterrupt:
            return _report("\ncarom: interrupted", _INTERRUPTED)
        finally:
            _drop_unwritable_output()


def _report(message: str, status: int = 1) -> int:
    with contextlib.suppress(OSError):
        print(message, file=sys.stderr)
    return status


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports it as EINVAL, which with a file name means a bad name instead.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _drop_unwritable_output() -> None:
    """Python flushes these again as it exits, and would complain again."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextlib.contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Unwinding, rather than dying at once, removes unfinished files."""
    with contextlib.ExitStack() as stack:
        for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` has it ignored
                signal.signal(number, lambda received, _: sys.exit(128 + received))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield
