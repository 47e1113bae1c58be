"""Pixels and metres: what each quantity is measured in, and a scene in the other unit."""

from dataclasses import astuple
from typing import Any

from carom import Polygon, Scene
from carom.lab.sandbox.model.viewport import rounded

PIXELS_IN_A_METRE = 100
_SYMBOLS = {  # in pixels, and in metres
    "length": ("px", "m"),
    "area": ("px²", "m²"),
    "speed": ("px/s", "m/s"),
    "acceleration": ("px/s²", "m/s²"),
    "momentum": ("kg·px/s", "kg·m/s"),
    "impulse": ("kg·px/s", "N·s"),
    "energy": ("kg·px²/s²", "J"),
    "pressure": ("kg/s²", "N/m"),  # in two dimensions, a force on a length
}


def symbol(scene: Scene, quantity: str) -> str:
    return _SYMBOLS[quantity][scene.unit == "m"]


def converted(scene: Scene, unit: str) -> Scene | None:
    """It looks and moves the same. None if a number would be beyond what a file can hold."""
    factor = 1 / PIXELS_IN_A_METRE if unit == "m" else PIXELS_IN_A_METRE

    def scaled(*values: float) -> Any:
        # Rounded, so that a number that was typed comes back from the other unit as it was.
        results = tuple(rounded(value * factor, 15) for value in values)
        if any(abs(result) > Scene.MAX_NUMBER for result in results):
            raise ValueError("too large")
        return results

    def obstacle(thing: Any) -> Any:
        if isinstance(thing, Scene.Item):
            return thing._replace(shape=obstacle(thing.shape), velocity=scaled(*thing.velocity))
        if isinstance(thing, Polygon):
            return Polygon([scaled(*point) for point in thing.points])
        return type(thing)(*scaled(*astuple(thing)))

    sizes = filter(None, [scene.width, scene.height, *scene.balls.column("r")])
    if min(sizes) * factor < 1 / Scene.MAX_NUMBER:
        return None
    try:
        width, height, deceleration = scaled(scene.width, scene.height, scene.deceleration)
        return scene.with_state(scaled(*scene.balls.state_array())).replace(
            unit=unit,
            width=width,
            height=height,
            gravity=scaled(*scene.gravity),
            deceleration=deceleration,
            obstacles=map(obstacle, scene.obstacles),
        )
    except ValueError:
        return None
