"""Compresses a packed state for the database, where its shared parts are stored once, by hash."""

import hashlib
import zlib
from collections.abc import Callable

from assistant.engine.game import PackedState
from assistant.storage.journal.records import StoredState


def compress_state(packed: PackedState) -> tuple[StoredState, dict[str, bytes]]:
    """Returns the compressed state, and the shared parts that it refers to, by hash."""
    hashes = {name: hashlib.sha256(part).hexdigest() for name, part in packed.parts.items()}
    parts = {hashes[name]: part for name, part in packed.parts.items()}
    return StoredState(packed.version, zlib.compress(packed.state), hashes), parts


def decompress_state(state: StoredState, part: Callable[[str], bytes]) -> PackedState:
    parts = {name: part(digest) for name, digest in state.parts.items()}
    return PackedState(state.version, zlib.decompress(state.data), parts)
