"""Carom: 2D circle collisions in pure Python.

The names in ``__all__`` and the module ``carom.core.classic`` are the public API.
Everything else in this package is internal and may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "is_collision": "core._circles",
    "Circle": "core._shapes",
    "Rect": "core._shapes",
    "Segment": "core._shapes",
    "overlaps": "core._overlap",
    "Contact": "core._contact",
    "contact": "core._contact",
    "Hit": "core._sweep",
    "sweep": "core._sweep",
    "Movement": "core._move",
    "move": "core._move",
    "Mask": "core._mask",
    "bounding_circle": "core._bounds",
    "bounding_rect": "core._bounds",
    "overlapping_pairs": "core._broadphase",
    "Ball": "core._world",
    "Collision": "core._world",
    "Snapshot": "core._world",
    "World": "core._world",
    "SceneError": "_scene_files",
    "load_scene": "_scene_files",
    "save_scene": "_scene_files",
}

__all__ = [
    "Ball",
    "Circle",
    "Collision",
    "Contact",
    "Hit",
    "Mask",
    "Movement",
    "Rect",
    "SceneError",
    "Segment",
    "Snapshot",
    "World",
    "bounding_circle",
    "bounding_rect",
    "contact",
    "is_collision",
    "load_scene",
    "move",
    "overlapping_pairs",
    "overlaps",
    "save_scene",
    "sweep",
]

if TYPE_CHECKING:
    from carom._scene_files import SceneError, load_scene, save_scene
    from carom.core._bounds import bounding_circle, bounding_rect
    from carom.core._broadphase import overlapping_pairs
    from carom.core._circles import is_collision
    from carom.core._contact import Contact, contact
    from carom.core._mask import Mask
    from carom.core._move import Movement, move
    from carom.core._overlap import overlaps
    from carom.core._shapes import Circle, Rect, Segment
    from carom.core._sweep import Hit, sweep
    from carom.core._world import Ball, Collision, Snapshot, World
else:
    # A browser compiles each module as it is imported, so a name loads on first use.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'carom' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"carom.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return list(__all__)
