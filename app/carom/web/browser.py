"""Small helpers over the browser's objects."""

from collections.abc import Callable
from typing import Any

from js import Object, document
from pyodide.ffi import create_proxy, to_js


def by_id(name: str) -> Any:
    return document.getElementById(name)


def make(tag: str, parent: Any = None, css: str = "", **attributes: str) -> Any:
    element = document.createElement(tag)
    if css:
        element.className = css
    for name, value in attributes.items():
        element.setAttribute(name.replace("_", "-"), value)
    if parent is not None:
        parent.append(element)
    return element


def options(**values: object) -> Any:
    return to_js(values, dict_converter=Object.fromEntries)


def listen(target: Any, events: str, handler: Callable[[Any], object]) -> None:
    """For the life of the page: call this once per target, never per widget or lesson."""
    proxy = create_proxy(handler)
    for event in events.split():
        target.addEventListener(event, proxy)
