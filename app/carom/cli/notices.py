"""The third-party licence notices that travel with a built site."""

import sysconfig
from pathlib import Path

from carom.cli.runtime import PINS

_SUMMARY = """\
Third-party software in this site
=================================

PyScript ({pyscript}), under the Apache License 2.0, given below.
  Source: https://github.com/pyscript/pyscript
  It bundles polyscript (Apache License 2.0), small modules by Andrea Giammarchi (ISC and MIT
  licences) and zip.js by Gildas Lormeau (BSD 3-Clause licence).

CodeMirror, as PyScript ships it, under the MIT licence, given below.
  Source: https://codemirror.net

Pyodide ({pyodide}), unmodified, under the Mozilla Public License 2.0.
  Licence: https://mozilla.org/MPL/2.0/
  Source, with the licences of what it is built from: https://github.com/pyodide/pyodide

CPython and its standard library, inside Pyodide, under the Python Software Foundation License.
  Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
  Licence: https://docs.python.org/3/license.html
"""


def notices(vendor: Path) -> str:
    packages = {pin.name.partition("/")[0]: pin.package for pin in PINS}
    licences = {
        "PyScript": vendor / "pyscript" / "LICENSE",
        "CodeMirror": vendor / "pyscript" / "codemirror.license.txt",
        # Pyodide's package leaves CPython's licence out; most installed Pythons carry it.
        "CPython": Path(sysconfig.get_path("stdlib")) / "LICENSE.txt",
    }
    texts = [
        f"\n\n{name}\n{'=' * len(name)}\n\n{path.read_text('utf-8')}"
        for name, path in licences.items()
        if path.is_file()
    ]
    return _SUMMARY.format_map(packages) + "".join(texts)
