"""Write a file whole or not at all."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator
from typing import BinaryIO


@contextlib.contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends without an exception.

    Until then, and after any failure, whatever was at `path` is untouched. A symbolic link is
    followed and permissions are kept. A pipe or a device is written directly.
    """
    name = os.fspath(path)
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        if not os.path.basename(name):  # "results/" means a folder
            raise
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        with open(name, "wb") as stream:
            yield stream
        return

    destination = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(destination), f".carom-{os.urandom(6).hex()}.tmp")
    try:
        if mode is not None:
            # Renaming would get past the file's own protection, and meet a lock only at the end.
            os.close(os.open(name, os.O_WRONLY))
        with open(draft, "xb") as file:
            if mode is not None:
                with contextlib.suppress(OSError):  # a memory stick may have no permissions
                    os.chmod(draft, stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, destination)
    except OSError as error:
        if error.filename not in (draft, name):
            raise
        cause = error.strerror
        if sys.platform == "win32" and mode is not None and error.errno == errno.EACCES:
            cause = f"{cause}. If it is open in another program, such as Excel, close it there"
        raise OSError(error.errno, cause, name) from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
