"""Keeps the page's controls equal to the widgets that a lesson lists."""

from collections.abc import Mapping, Sequence
from typing import Any

from carom.lab.kit.widgets import Group, Row, Widget
from carom.web.browser import by_id
from carom.web.host import BrowserHost
from carom.web.nodes import displays, fields
from carom.web.nodes.node import Node

_NODES = vars(displays) | vars(fields)  # a Button is shown by a ButtonNode, and so on


class Controls:
    def __init__(self, host: BrowserHost) -> None:
        self._host = host
        self._nodes: dict[str, Node] = {}
        self._orders: dict[str, list[Node]] = {}
        self._groups: dict[str, Node] = {}  # the last of each, to come back as it was left

    def clear(self) -> None:
        for node in self._nodes.values():
            node.root.remove()
        self._nodes, self._orders, self._groups = {}, {}, {}

    def show(self, regions: Mapping[str, Sequence[Widget]], *, folded_too: bool) -> None:
        """`regions` has the widgets for each element, by its id."""
        unseen: set[str] = set()
        nodes: dict[str, Node] = {}
        orders: dict[str, list[Node]] = {}

        def place(name: str, parent: Any, widgets: Sequence[Widget], seen: bool) -> None:
            order = orders[name] = []
            for widget in widgets:
                node = self._nodes.get(widget.key)
                if node is None or type(node.widget) is not type(widget):
                    node = _NODES[f"{type(widget).__name__}Node"](widget, self._host)
                elif not seen:
                    unseen.add(widget.key)
                node.widget, nodes[widget.key] = widget, node
                order.append(node)
                if isinstance(widget, (Row, Group)):
                    is_open = folded_too or node.tag != "details" or node.root.open
                    place(widget.key, node.inside, widget.children, seen and is_open)
            if order != self._orders.get(name):
                _arrange(parent, order, self._orders.get(name, []))

        for name, widgets in regions.items():
            place(f"#{name}", by_id(name), widgets, True)
        self._nodes, self._orders = nodes, orders
        for key, node in nodes.items():
            if key not in unseen:
                node.show()
            if node.tag == "details" and (last := self._groups.get(key)) is not node:
                self._groups[key], node.root.open = node, (last or node).root.open

    @property
    def entries(self) -> list[fields.EntryNode]:
        return [node for node in self._nodes.values() if isinstance(node, fields.EntryNode)]

    def node_at(self, element: Any) -> Node | None:
        holder = element.closest("[data-key]")
        return self._nodes.get(holder.dataset.key) if holder else None


def _arrange(parent: Any, order: list[Node], before: list[Node]) -> None:
    """Elements that are already in place are not moved, as that would take their focus."""
    for node in before:
        if node not in order and node.root.parentElement == parent:
            node.root.remove()
    for index, node in enumerate(order):
        present = parent.children.item(index)
        if present != node.root:
            parent.insertBefore(node.root, present)
