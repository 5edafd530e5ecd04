"""Reading a save file, of which nothing is trusted."""

import hashlib
import io
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError

from assistant.engine.game import MOST_VERTICES, Game, Packed
from assistant.engine.objections import Refusal
from assistant.engine.values import Value, faults_in
from assistant.files import save_format
from assistant.files.faults import MB, BadFile, is_crowded
from assistant.files.save_format import MANIFEST, STEP_LIST, Header, Manifest, SavedStep

ValueT = TypeVar("ValueT", bound=Value)

_LISTED = b"PK\1\2"
# zipfile reports damage in all of these ways.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True, slots=True)
class CheckedStep:
    """`number` is the step's depth, and `stands` describes its state."""

    saved: SavedStep
    number: int
    packed: Packed
    stands: str


class SaveReader:
    """Opening checks all but the states, which `steps` checks as it goes. Both raise BadFile.

    `line` holds the ids of the steps in the current line of play, from the first to the tip.
    `photos` holds those that the states read so far have named, by hash.
    """

    def __init__(self, source: IO[bytes], name: str, games: Mapping[str, Game[Any]]) -> None:
        self._name = name
        self._parts: dict[str, bytes] = {}
        self.photos: dict[str, bytes] = {}
        self._archive = self._open(source)
        self.manifest = self._read_manifest()
        if self.manifest.game not in games:
            raise self._fault(f"{MANIFEST}: game: this Kaiju Table has no game {self.manifest.game!r}")
        self._game = games[self.manifest.game]
        self._steps = self._read_step_list()
        self.line = self._trace_line()

    def steps(self) -> Iterator[CheckedStep]:
        numbers: dict[int | None, int] = {None: -1}
        for step in self._steps.values():
            member = save_format.state_member(step.id)
            parts = {name: self._read_part(digest) for name, digest in step.parts.items()}
            packed = Packed(step.state_version, self._read(member, save_format.MEMBER_LIMIT), parts)
            self._limit_entries(packed.state, member)
            try:
                state = self._game.unpack(packed)
            except Refusal as refusal:
                raise self._fault(f"{member}: {refusal.message}") from refusal
            for digest in self._game.photos_in(state):
                self._read_photo(digest)
            numbers[step.id] = numbers[step.parent] + 1
            yield CheckedStep(step, numbers[step.id], packed, self._game.describe(state))

    def _open(self, source: IO[bytes]) -> ZipFile:
        self._limit(source.seek(0, io.SEEK_END), save_format.PACKED_LIMIT, "is")
        source.seek(0)
        # Counted first, since zipfile takes seconds to list a million.
        listed = sum(chunk.count(_LISTED) for chunk in iter(lambda: source.read(MB), b""))
        if listed > save_format.MEMBERS_LIMIT:
            raise self._fault(f"has more than the limit of {save_format.MEMBERS_LIMIT:,} members")
        try:
            archive = ZipFile(source)
        except _ZIP_ERRORS as error:
            raise self._fault("is not a save file, or is cut short: it cannot be read as a zip") from error
        members = archive.infolist()
        self._limit(
            sum(member.file_size for member in members), save_format.UNPACKED_LIMIT, "unpacked, it is"
        )
        for folder, limit in (
            (save_format.PARTS, save_format.PARTS_LIMIT),
            (save_format.PHOTOS, save_format.PHOTOS_LIMIT),
        ):
            size = sum(member.file_size for member in members if member.filename.startswith(folder))
            self._limit(size, limit, f"its {folder.rstrip('/')} are")
        return archive

    def _read_manifest(self) -> Manifest:
        content = self._read(MANIFEST, save_format.MEMBER_LIMIT)
        header = self._parse(Header, content, MANIFEST)
        if header.format == "kaiju-table-record":
            raise self._fault(
                "is the public record of a game that was still being played. It holds none of the secrets, "
                "so it cannot be resumed. Export the game again once it is over"
            )
        version = header.version
        if version > save_format.FORMAT_VERSION:
            raise self._fault(
                f"has format version {version}, and this Kaiju Table reads up to version "
                f"{save_format.FORMAT_VERSION}. Upgrade Kaiju Table to open it"
            )
        return self._parse(Manifest, content, MANIFEST)

    def _read_step_list(self) -> dict[int, SavedStep]:
        content = self._read(STEP_LIST, save_format.STEP_LIST_LIMIT).rstrip()
        if content.count(b"\n") >= save_format.STEP_LIMIT:
            raise self._fault(f"{STEP_LIST}: has more than the limit of {save_format.STEP_LIMIT:,} steps")
        steps: dict[int, SavedStep] = {}
        latest = -1
        for number, text in enumerate(content.split(b"\n"), start=1):
            place = f"{STEP_LIST}, line {number}"
            step = self._parse(SavedStep, text, place)
            if not latest < step.id <= self.manifest.revision:
                raise self._fault(f"{place}: id: should rise from step to step, up to the game's revision")
            if step.parent not in (steps or [None]):
                raise self._fault(f"{place}: parent: should be an earlier step, or null for the first")
            steps[step.id] = step
            latest = step.id
        return steps

    def _trace_line(self) -> list[int]:
        if self.manifest.tip not in self._steps:
            raise self._fault(f"{MANIFEST}: tip: there is no step {self.manifest.tip}")
        line = [self.manifest.tip]
        while (parent := self._steps[line[-1]].parent) is not None:
            line.append(parent)
        if self.manifest.head not in line:
            raise self._fault(f"{MANIFEST}: head: step {self.manifest.head} does not lead to the tip")
        return line[::-1]

    def _read_part(self, digest: str) -> bytes:
        if digest not in self._parts:
            self._parts[digest] = self._read_hashed(save_format.part_member(digest), digest)
            self._limit_entries(self._parts[digest], save_format.part_member(digest), MOST_VERTICES)
        return self._parts[digest]

    def _read_photo(self, digest: str) -> None:
        if digest not in self.photos:
            member = save_format.photo_member(digest)
            self.photos[digest] = self._read_hashed(member, digest)
            if not self.photos[digest].startswith(b"\xff\xd8\xff"):
                raise self._fault(f"{member}: is not a JPEG")

    def _read_hashed(self, member: str, digest: str) -> bytes:
        content = self._read(member, save_format.MEMBER_LIMIT)
        if hashlib.sha256(content).hexdigest() != digest:
            raise self._fault(f"{member}: does not match its hash")
        return content

    def _read(self, member: str, limit: int) -> bytes:
        try:
            info = self._archive.getinfo(member)
        except KeyError:
            raise self._fault(f"{member}: is missing") from None
        self._limit(info.file_size, limit, f"{member}: is")
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self._fault(f"{member}: is neither stored nor deflated")
        try:
            with self._archive.open(info) as file:
                # Given a size, zipfile inflates no more than that, whatever the member really holds.
                return file.read(info.file_size + 1)
        except _ZIP_ERRORS as error:
            raise self._fault(f"{member}: is damaged: {error}") from error

    def _parse(self, model: type[ValueT], content: bytes, place: str) -> ValueT:
        self._limit_entries(content, place)
        try:
            return model.model_validate_json(content)
        except ValidationError as error:
            raise BadFile(self._name, *(f"{place}: {fault}" for fault in faults_in(error))) from error

    def _limit(self, size: int, limit: int, subject: str) -> None:
        if size > limit:
            raise self._fault(f"{subject} larger than the limit of {limit // MB:,} MB")

    def _limit_entries(self, content: bytes, place: str, points: int = 0) -> None:
        if is_crowded(content, save_format.ENTRIES_LIMIT, points):
            raise self._fault(f"{place}: has more than the limit of {save_format.ENTRIES_LIMIT:,} entries")

    def _fault(self, fault: str) -> BadFile:
        return BadFile(self._name, fault)
