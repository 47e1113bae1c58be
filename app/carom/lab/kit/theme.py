"""The colours that lessons draw with. `paper` matches --paper in static/css/frame.css."""

from typing import NamedTuple


class Theme(NamedTuple):
    dark: bool
    paper: str
    ink: str
    quiet: str
    grid: str
    solid: str  # walls and obstacles
    blue: str
    orange: str
    green: str
    red: str
    purple: str


LIGHT = Theme(
    dark=False,
    paper="#ffffff",
    ink="#1d222b",
    quiet="#5a6270",
    grid="#e4e3de",
    solid="#6b7587",
    blue="#1f5fd1",
    orange="#c85f00",
    green="#17804a",
    red="#d92b20",
    purple="#8443c9",
)
DARK = Theme(
    dark=True,
    paper="#2a3140",
    ink="#e9ecf2",
    quiet="#a5aebd",
    grid="#3d4659",
    solid="#8793a8",
    blue="#7fb0ff",
    orange="#ffb061",
    green="#6fd79a",
    red="#ff7d72",
    purple="#c9a1ff",
)
