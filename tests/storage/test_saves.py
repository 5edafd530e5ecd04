import io
import json
from contextlib import closing
from zipfile import ZIP_BZIP2

import pytest

from assistant.storage.saves import save_format
from assistant.storage.saves.reader import SaveReader
from assistant.storage.toml_files.errors import BadFile
from tests.race_setup import RACE_ONLY, race_service, send
from tests.storage.altered_saves import members_of, with_members


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    """Makes a save file with steps 0, 1 (which was undone) and 3."""
    file = io.BytesIO()
    with closing(race_service(tmp_path_factory.mktemp("data"))) as service:
        race = service.create("race").id
        send(service, race, "throw", dice=[1])
        send(service, race, "undo")
        send(service, race, "throw", dice=[2])
        service.export_game(race, file)
    return file.getvalue()


def read(save):
    reader = SaveReader(io.BytesIO(save), "race.kaiju", RACE_ONLY)
    return reader.manifest, reader.line, list(reader.steps())


def test_a_save_file_holds_abandoned_steps_and_each_part_once(save):
    _, line, steps = read(save)
    assert line == [0, 3]
    assert [(step.number, step.status_line) for step in steps] == [
        (0, "Score 0"),
        (1, "Score 1"),
        (1, "Score 2"),
    ]
    assert sum(name.startswith("parts/") for name in members_of(save)) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3, "novelty": 1}, "has format version 3"),
        ({"format": "other"}, "manifest.json: format:"),
        ({"novelty": 1}, "novelty: Extra"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"seed": "xyz"}, "manifest.json: seed:"),
        ({"revision": 10**30}, "manifest.json: revision:"),
        ({"revision": 2}, "line 3: id:"),
        ({"tip": 2}, "tip: there is no step 2"),
        ({"head": 1}, "head: step 1 does not lead"),
    ],
)
def test_a_wrong_manifest_is_named(save, change, cause):
    manifest = json.loads(members_of(save)["manifest.json"]) | change
    with pytest.raises(BadFile, match=cause):
        read(with_members(save, {"manifest.json": json.dumps(manifest).encode()}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": 0}, "line 2: id:"),
        ({"parent": 1}, "line 2: parent:"),
        ({"parent": None}, "line 2: parent:"),
        ({"lines": [{"text": "x", "kind": "shout"}]}, r"line 2: lines\[0\].kind:"),
        ({"when": "\ud800"}, "line 2: Invalid JSON"),
        ({"parts": {"track": "0" * 64}}, "parts/0+: is missing"),
        ({"parts": {}}, "states/1.json: The stored game is damaged"),
        ({"state_version": 2}, "states/1.json: The game is in The Race format 2"),
    ],
)
def test_a_wrong_step_is_named(save, change, cause):
    steps = [json.loads(line) for line in members_of(save)["steps.jsonl"].splitlines()]
    steps[1] |= change
    with pytest.raises(BadFile, match=cause):
        read(with_members(save, {"steps.jsonl": "\n".join(map(json.dumps, steps)).encode()}))


@pytest.mark.parametrize("content", [None, b"", b"[" * 100_000], ids=["missing", "empty", "deep"])
def test_every_member_is_needed_and_checked(save, content):
    for member in members_of(save):
        with pytest.raises(BadFile, match=rf"race\.kaiju: .*{member}"):
            read(with_members(save, {member: content}))


def test_a_file_cut_short_anywhere_is_refused(save):
    for length in range(0, len(save), 7):
        with pytest.raises(BadFile):
            read(save[:length])


@pytest.mark.parametrize("mask", [0x01, 0x80, 0xFF])
def test_any_damaged_byte_is_refused_or_harmless(save, mask):
    sound = read(save)
    for index in range(len(save)):
        try:
            found = read(save[:index] + bytes([save[index] ^ mask]) + save[index + 1 :])
        except BadFile:
            continue
        assert found == sound


@pytest.mark.parametrize(
    "limit",
    ["PACKED_LIMIT", "UNPACKED_LIMIT", "MEMBER_LIMIT", "STEP_LIST_LIMIT", "PARTS_LIMIT", "STEP_LIMIT"],
)
def test_each_limit_is_met_before_any_state_is_read(save, monkeypatch, limit):
    monkeypatch.setattr(save_format, limit, 2)
    with pytest.raises(BadFile, match="than the limit of"):
        SaveReader(io.BytesIO(save), "race.kaiju", RACE_ONLY)


def test_a_small_file_that_unpacks_to_a_huge_state_is_refused(save):
    with pytest.raises(BadFile, match=r"states/1\.json: is larger than the limit of 8 MB"):
        read(with_members(save, {"states/1.json": b" " * (save_format.MEMBER_LIMIT + 1)}))


def test_compression_whose_output_cannot_be_bounded_is_refused(save):
    with pytest.raises(BadFile, match="neither stored nor deflated"):
        read(with_members(save, {}, ZIP_BZIP2))
