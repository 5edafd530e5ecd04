"""A packed state as it is kept: compressed, with each part apart under its hash."""

import hashlib
import zlib
from collections.abc import Callable

from assistant.engine.game import Packed
from assistant.storage.journal.records import StoredState


def compress(packed: Packed) -> tuple[StoredState, dict[str, bytes]]:
    """The state, and the parts that it names, by hash."""
    hashes = {name: hashlib.sha256(part).hexdigest() for name, part in packed.parts.items()}
    parts = {hashes[name]: part for name, part in packed.parts.items()}
    return StoredState(packed.version, zlib.compress(packed.state), hashes), parts


def expand(state: StoredState, part: Callable[[str], bytes]) -> Packed:
    parts = {name: part(digest) for name, digest in state.parts.items()}
    return Packed(state.version, zlib.decompress(state.data), parts)
