"""Finds the tags in a photo: each one's number, and where its corners lie in the picture."""

from dataclasses import dataclass

from PIL import ImageOps

from assistant.photos.decode import TO_READ_TAGS, decode_photo
from assistant.photos.detect_tags import detect_tags
from assistant.photos.measure_tag import SeenTag, measure_tag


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
    found = detect_tags(image)
    # A front camera may mirror its picture, and a mirrored tag is no tag.
    if len(found) < 2 and len(others := detect_tags(mirrored := ImageOps.mirror(image))) > len(found):
        image, found = mirrored, others
    measured = [(number, measure_tag(image, number, corners)) for number, corners in found]
    tags = tuple(tag for _, tag in measured if tag)
    return PhotoTags(image.size, tags, tuple(number for number, tag in measured if not tag))
