"""The third-party licence notices that travel with a built site."""

import json
from collections.abc import Mapping

_HEADING = """\
Third-party software in this site
=================================

{pyscript}, with the CodeMirror that it ships. Source: https://github.com/pyscript/pyscript
{pyodide}, with CPython inside. Source: https://github.com/pyodide/pyodide

Each licence below is given once, after the parts that it covers and their copyright notices, which
take the place of any blank in its text. SQLite and liblzma are in the public domain. Modules of
Python's standard library carry further notices in their source, which python_stdlib.zip holds.
"""

# By SPDX identifier. Taken from PyScript's source maps and the symbols in Pyodide's WebAssembly.
PARTS = {
    "Apache-2.0": [
        "PyScript and polyscript: Copyright (c) the PyScript Development Team",
        "LLVM's runtime libraries, with the LLVM exceptions: Copyright (c) the LLVM contributors",
    ],
    "MPL-2.0": ["Pyodide and hiwire: Copyright (c) the Pyodide contributors and Mozilla"],
    "Python-2.0": ["CPython: Copyright (c) 2001 Python Software Foundation; All Rights Reserved"],
    "MIT": [
        "CodeMirror, Lezer and their helpers: Copyright (c) 2018-2021 Marijn Haverbeke and others",
        "coincident, reflected-ffi and other modules in PyScript: Copyright (c) Andrea Giammarchi",
        "Emscripten: Copyright (c) 2010-2014 Emscripten authors",
        "mypyc's runtime, in the compiled engine: Copyright (c) 2012-2023 Jukka Lehtosalo and "
        "contributors; Copyright (c) 2015-2023 Dropbox, Inc.",
        "MiniLZ4: Copyright (c) 2012 Pierre Curto",
        "musl: Copyright (c) 2005-2020 Rich Felker, et al.",
        "Expat: Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper; "
        "Copyright (c) 2001-2025 Expat maintainers",
        "libffi: Copyright (c) 1996-2024 Anthony Green, Red Hat, Inc and others",
        "HACL*: Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation; "
        "Copyright (c) 2022-2023 HACL* Contributors",
        "mimalloc: Copyright (c) 2018-2021 Microsoft Corporation, Daan Leijen",
        "SipHash: Copyright (c) 2013 Marek Majkowski",
        "Parts of asyncio, from uvloop: Copyright (c) 2015-2021 MagicStack Inc.",
    ],
    "ISC": ["basic-devtools and other modules in PyScript: Copyright (c) Andrea Giammarchi"],
    "BSD-3-Clause": [
        "zip.js: Copyright (c) 2023 Gildas Lormeau",
        "Zstandard (zstd): Copyright (c) Meta Platforms, Inc. and affiliates",
        "Mersenne Twister: Copyright (c) 1997-2002 Makoto Matsumoto and Takuji Nishimura",
        "cfuhash: Copyright (c) 2005 Don Owens",
    ],
    "BSD-2-Clause": ["mpdecimal: Copyright (c) 2008-2020 Stefan Krah"],
    "Zlib": ["zlib: Copyright (c) 1995-2024 Jean-loup Gailly and Mark Adler"],
    "bzip2-1.0.6": ["bzip2: Copyright (c) 1996-2010 Julian R Seward"],
    "dtoa": ["dtoa, by David M. Gay: Copyright (c) 1991, 2000, 2001 Lucent Technologies"],
    "SunPro": ["Mathematical functions in musl: Copyright (c) 1993 Sun Microsystems, Inc."],
    "Unicode-3.0": ["The Unicode Character Database: Copyright (c) Unicode, Inc."],
}
_AS_SHIPPED = {"Apache-2.0": "pyscript/LICENSE", "ISC": "isc/LICENSE"}


def _text(licence: str, files: Mapping[str, bytes]) -> str:
    if licence in _AS_SHIPPED:
        return files[_AS_SHIPPED[licence]].decode()
    return str(json.loads(files[f"spdx/{licence}.json"])["licenseText"])


def notices(manifest: bytes, files: Mapping[str, bytes]) -> str:
    """From static/runtime.json, and the files that it pins for "notice", by name."""
    pins = json.loads(manifest)["files"]
    packages = {name.partition("/")[0]: pin["package"] for name, pin in pins.items()}
    lines = [_HEADING.format_map(packages)]
    for licence, parts in PARTS.items():
        lines += ["", licence, "=" * len(licence), "", *parts, "", _text(licence, files), ""]
    return "\n".join(lines)
