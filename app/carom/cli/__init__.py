"""Internal. The `carom` command."""

import sys

_NEEDED = (3, 11)

# pip checks this for an installed copy, but nothing does for a checkout.
if sys.version_info < _NEEDED:
    sys.exit(
        f"carom: Python {_NEEDED[0]}.{_NEEDED[1]} or later is needed, and {sys.executable} is "
        f"{sys.version.split()[0]}. Name a newer one, as in `make run PYTHON=python3.13`."
    )
