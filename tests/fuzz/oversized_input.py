"""Builds input that is too large or too deeply nested, for each parser. Each is built only when needed."""

import io
import json
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from assistant.storage.saves.save_format import MANIFEST, STEP_LIST, state_member
from assistant.storage.toml_files.errors import MB
from tests.storage.altered_saves import members_of, with_members

_SCENARIO = 'game = "ogre"\ntitle = "Flood"\n'


def _json(path, body):
    return path, "application/json", body if isinstance(body, bytes) else json.dumps(body).encode()


def _form(path, body):
    return path, "application/x-www-form-urlencoded", body.encode()


def _parts(path, fields):
    boundary, body = encode_multipart(fields)
    return path, f"multipart/form-data; boundary={boundary}", body


def _toml(text):
    return _parts("/library/import", {"file": FileStorage(io.BytesIO(text.encode()), "flood.toml")})


def _zip(content):
    return _parts("/import", {"file": FileStorage(io.BytesIO(content), "flood.kaiju")})


def _listing(count):
    """Builds a zip whose directory lists one empty member `count` times."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("a", b"")
    whole = file.getvalue()
    start, end = whole.index(b"PK\1\2"), whole.index(b"PK\5\6")
    directory = whole[start:end] * count
    return whole[:start] + directory + whole[end:-10] + struct.pack("<IIH", len(directory), start, 0)


def _claiming(save, size):
    at = save.rindex(b"PK\1\2") + 24
    return save[:at] + struct.pack("<I", size) + save[at + 4 :]


def _png(side):
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(bytes(MB)),
    )
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return "/photos", "image/png", b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def floods(game_id, save):
    """Maps names to functions that build an address, a content type and a body, for a new game of Tokyo."""
    page, deep = f"/games/{game_id}", b"[" * 400_000 + b"]" * 400_000

    def keys(count, value):
        return {f"k{number}": value for number in range(count)}

    def command(**fields):
        return _json(f"/api{page}/commands", {"request_id": "flood", "revision": 0, "command": fields})

    def touch(**fields):
        return _json(
            f"{page}/screen", {"request_id": "flood", "revision": 0, "draft": {}, "gesture": {}} | fields
        )

    def table(**board):
        board = {"width": 48, "height": 48, **board}
        sides = [
            {"id": side, "name": side, "edge": side, "monster": "godzilla"} for side in ("north", "south")
        ]
        return _json(
            "/tables/edit",
            {"table": {"game": "ogre", "title": "Flood", "board": board, "sides": sides}, "view": {}},
        )

    def saved(member, content):
        return _zip(with_members(save, {member: content}, ZIP_DEFLATED))

    def state(**changes):
        return saved(state_member(0), json.dumps(json.loads(members_of(save)[state_member(0)]) | changes))

    wood = {"kind": "woods", "points": [[1, 1], [2, 1], [2, 2]]}
    return {
        "JSON: 2 MB": lambda: _json("/api/games", b" " * 2 * MB),
        "JSON: 400,000 deep": lambda: _json("/api/games", deep),
        "JSON: a number of a million digits": lambda: _json("/api/games", b"9" * 10**6),
        "JSON: 19,000 unknown fields": lambda: command(type="fire", **keys(19_000, 0)),
        "JSON: 70,000 wrong entries": lambda: command(type="move", to=keys(70_000, 0)),
        "JSON: 250,000 wrong members": lambda: command(type="correct_monster", craters=[{}] * 250_000),
        "JSON: 50,000 unknown models": lambda: command(type="place", to=keys(50_000, [1, 1])),
        "JSON: 70,000 unknown house rules": lambda: command(type="set_rules", changes=keys(70_000, 0)),
        "JSON: 19,000 unknown kinds of unit": lambda: command(
            type="set_rules", changes={"units": keys(19_000, {})}
        ),
        "JSON: a force of 4,000 models": lambda: _json(
            "/api/games",
            {"scenario": "tokyo", "setup": {"force": {"gev": 2000, "howitzer": 2000}, "anyway": True}},
        ),
        "JSON: a draft with 70,000 fields": lambda: touch(draft=keys(70_000, 0)),
        "JSON: a gesture with 70,000 fields": lambda: touch(gesture={"set": keys(70_000, 0)}),
        "JSON: a table of 300,000 vertices": lambda: table(terrain=[wood] * 100_000),
        "JSON: a table of 105,000 vertices": lambda: table(terrain=[wood | {"points": [[1, 2]] * 7000}] * 15),
        "JSON: a table with 600,000 fields": lambda: table(**keys(600_000, 0)),
        "TOML: 6 MB": lambda: _toml("#" * 6 * MB),
        "TOML: lists 400,000 deep": lambda: _toml(f"a = {deep.decode()}"),
        "TOML: tables 400,000 deep": lambda: _toml("a = " + "{a = " * 400_000),
        "TOML: a key 20,000 deep": lambda: _toml(_SCENARIO + "a." * 20_000 + "a = 1"),
        "TOML: a heading 100,000 deep": lambda: _toml(f"{_SCENARIO}[{'a.' * 100_000}a]"),
        "TOML: a number of a million digits": lambda: _toml(f"{_SCENARIO}a = {'9' * 10**6}"),
        "TOML: 500,000 vertices": lambda: _toml(
            f"{_SCENARIO}[[board.terrain]]\npoints = [{'[1, 2], ' * 500_000}]"
        ),
        "TOML: 400,000 keys": lambda: _toml(_SCENARIO + "".join(f"{key}=0\n" for key in keys(400_000, 0))),
        "TOML: 49,000 unknown keys": lambda: _toml(
            _SCENARIO + "".join(f"{key}=0\n" for key in keys(49_000, 0))
        ),
        "TOML: a list of two million": lambda: _toml(f"{_SCENARIO}briefing = [{'0,' * 2_000_000}]"),
        "TOML: a map of two million hexes": lambda: _toml(
            f'game = "rockets"\ntitle = "Flood"\nmap = "{"C " * 2_000_000}"'
        ),
        "zip: 100,000 members": lambda: _zip(_listing(10**5)),
        "zip: a million members": lambda: _zip(_listing(10**6)),
        "zip: 4 GB unpacked": lambda: _zip(_claiming(save, 2**32 - 2)),
        "zip: a state of 9 MB": lambda: saved(state_member(0), b" " * 9 * MB),
        "zip: a million steps": lambda: saved(STEP_LIST, b"{}\n" * 10**6),
        "zip: a manifest 400,000 deep": lambda: saved(MANIFEST, deep),
        "zip: a state 400,000 deep": lambda: saved(state_member(0), deep),
        "zip: a step with a million lines": lambda: saved(STEP_LIST, b'{"lines": [' + b"0," * 10**6 + b"0]}"),
        "zip: a state with 400,000 units": lambda: state(units=keys(400_000, {})),
        "form: 2 MB": lambda: _form(f"{page}/rename", "name=" + "x" * 2 * MB),
        "form: a name of 400,000 letters": lambda: _form(f"{page}/rename", "name=" + "x" * 400_000),
        "form: 5,000 parts": lambda: _parts("/import", keys(5000, "x")),
        "photo: 129 MB": lambda: ("/photos", "image/jpeg", bytes(129 * MB)),
        "photo: 144 megapixels": lambda: _png(12_000),
        "photo: 10,000 megapixels": lambda: _png(100_000),
        "length: 500,000 digits on the keypad": lambda: touch(
            draft={"keypad": {"thing": "godzilla", "typed": ["9" * 500_000, ""]}}
        ),
    }
