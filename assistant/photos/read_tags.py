"""Finds the tags in a photo: each one's number, and where its corners lie in the picture."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageOps

from assistant.geometry.homography import Matrix
from assistant.photos.decode import TO_READ_TAGS, decode_photo
from assistant.photos.measure_tag import SeenTag, measure_tag
from assistant.photos.tag_family import new_detector

if TYPE_CHECKING:
    from pyapriltags import Detector


@dataclass(frozen=True, slots=True)
class PhotoTags:
    """The tags in a photo of `size` pixels. `unclear` has the numbers of those too spoilt to be measured."""

    size: tuple[int, int]
    tags: tuple[SeenTag, ...]
    unclear: tuple[int, ...] = ()

    @property
    def numbers(self) -> list[int]:
        return [*(tag.number for tag in self.tags), *self.unclear]


def read_tags(file: bytes) -> PhotoTags:
    """Reads a JPEG, HEIC, PNG or WebP file. Raises Refusal if it is too large or damaged."""
    image = decode_photo(file, TO_READ_TAGS)
    detector = new_detector(threads=min(4, os.cpu_count() or 1))
    found = _detect(detector, image)
    if not found:  # A front camera may mirror its picture, and a mirrored tag is no tag.
        image = ImageOps.mirror(image)
        found = _detect(detector, image)
    measured = [(number, measure_tag(image, number, corners)) for number, corners in found]
    tags = tuple(tag for _, tag in measured if tag)
    return PhotoTags(image.size, tags, tuple(number for number, tag in measured if not tag))


def _detect(detector: "Detector", image: Image.Image) -> list[tuple[int, Matrix]]:
    return [(each.tag_id, each.corners[::-1]) for each in detector.detect(np.asarray(image))]
