"""Writes a game's save file, or its public record."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from assistant.engine.game import PackedState
from assistant.storage.saves import save_format
from assistant.storage.saves.save_format import MANIFEST, Manifest, PublicRecordManifest, SavedStep


def write_save(
    target: IO[bytes],
    manifest: Manifest,
    steps: Iterable[tuple[SavedStep, PackedState]],
    photos: Iterable[tuple[str, bytes]],
) -> None:
    """Writes a save as a zip. Its members carry no date, so the same game always gives the same file."""
    with ZipFile(target, "w") as archive:

        def add(member: str, content: bytes | str) -> None:
            archive.writestr(ZipInfo(member), content, ZIP_DEFLATED)

        add(MANIFEST, manifest.model_dump_json(indent=2, exclude_defaults=True))
        step_list = []
        parts: dict[str, bytes] = {}
        for step, packed in steps:
            step_list.append(step.model_dump_json() + "\n")
            add(save_format.state_member(step.id), packed.state)
            parts |= {digest: packed.parts[name] for name, digest in step.parts.items()}
        add(save_format.STEP_LIST, "".join(step_list))
        for digest, part in parts.items():
            add(save_format.part_member(digest), part)
        for digest, photo in photos:
            archive.writestr(ZipInfo(save_format.photo_member(digest)), photo, ZIP_STORED)


def write_public_record(
    target: IO[bytes],
    manifest: PublicRecordManifest,
    state: Mapping[str, Any] | None,
    log: Iterable[Mapping[str, Any]],
) -> None:
    members = {
        MANIFEST: manifest.model_dump_json(indent=2),
        save_format.PUBLIC_STATE: json.dumps(state, indent=2),
        save_format.PUBLIC_LOG: "".join(json.dumps(line) + "\n" for line in log),
    }
    with ZipFile(target, "w") as archive:
        for member, content in members.items():
            archive.writestr(ZipInfo(member), content, ZIP_DEFLATED)
