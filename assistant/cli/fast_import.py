"""A quicker start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def fast_imports() -> Iterator[None]:
    """For imports. What they make lasts, so the garbage collector passes it over, now and from then on."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
