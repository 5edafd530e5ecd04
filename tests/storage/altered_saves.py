"""Makes save files with altered contents, for testing that they are refused."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile


def members_of(save: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(save)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_members(save: bytes, changes: Mapping[str, bytes | None], compression: int = ZIP_DEFLATED) -> bytes:
    """Returns a valid zip with some members replaced, or left out if they are given as None."""
    file = io.BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for name, content in {**members_of(save), **changes}.items():
            if content is not None:
                archive.writestr(name, content)
    return file.getvalue()
