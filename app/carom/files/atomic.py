"""Write a file whole or not at all."""

import contextlib
import errno
import os
import stat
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
    if mode is not None and not os.access(name, os.W_OK):
        # Renaming would get past the file's own protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)

    destination = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(destination), f".carom-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                with contextlib.suppress(OSError):  # a memory stick may have no permissions
                    os.chmod(draft, stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, destination)
    except OSError as error:
        if error.filename == draft:
            raise OSError(error.errno, error.strerror, name) from None
        raise
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)
