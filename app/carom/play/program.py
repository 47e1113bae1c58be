"""A game as it is stored and sent: its name, its code and its images."""

import binascii
import json
from collections.abc import Mapping
from typing import NamedTuple

from carom.play.png import read_png

KB = 1024
LARGEST_CODE = 200 * KB
LARGEST_IMAGE = 500 * KB


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"{name} is {-(-size // KB)} KB, and the limit is {limit // KB} KB")


def checked_image(name: str, data: bytes) -> bytes:
    check_size(name, len(data), LARGEST_IMAGE)
    read_png(name, data)
    return data


def images_as_text(images: Mapping[str, bytes]) -> dict[str, str]:
    return {name: binascii.b2a_base64(png, newline=False).decode() for name, png in images.items()}


def images_from_text(images: Mapping[str, str]) -> dict[str, bytes]:
    return {name: binascii.a2b_base64(text) for name, text in images.items()}


class Program(NamedTuple):
    name: str
    code: str
    images: Mapping[str, bytes] = {}  # never changed in place

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    def to_json(self) -> str:
        return json.dumps([self.name, self.code, images_as_text(self.images)])

    @classmethod
    def from_json(cls, text: str) -> "Program":
        name, code, images = json.loads(text)
        return cls(name, code, images_from_text(images))
