"""Someone who goes down a page and tries each example. One of any other kind fails.

- `sh` block: each line is run, and must succeed.
- `console` block: each `$ ` line is run, and must print what follows it, where `…` stands for any text.
- `python` block: it is run.
- `toml` block: it is checked and imported, and a scenario is started. With `# NAME.toml` as its first line,
  it is only saved, for the commands that follow.
- `json` block: a new game, a request or a bare command is sent to the API.
- Inline code: a command is run, a page is opened, a route is looked up, and such JSON is sent.

A request goes to a new game of whichever game the page or the section last named, or else of Tokyo. curl has
`$KEY`, that game's address in `$GAME`, and in `$TOKEN` the last seat's token that it was given.
"""

import io
import json
import re
import tomllib
from pathlib import Path

import pytest
from flask.testing import FlaskClient

from assistant.web.context import service
from tests.conftest import KEY
from tests.manual.pages import tokens_of
from tests.manual.shell import USUAL_ADDRESS, Shell

SCENARIOS = {
    "megazilla": "megazilla",
    "rockets": "rockets-and-rayguns",
    "king-of-tokyo": "king-of-tokyo",
    "battle-kaiju": "battle-kaiju",
}
# A program's name and more. A setting, such as `game = "ogre"`, and the pages' security policy are not.
INLINE_COMMAND = re.compile(r"kaiju-table$|([A-Z_]+=\S+ )?(?!default-src)[a-z.][\w./-]* (?!= )")


class Reader:
    def __init__(self, folder: Path, client: FlaskClient, address: str, parser: pytest.Parser) -> None:
        self.client, self.address = client, address
        self.shell = Shell(folder, self._for_curl, parser)
        self.scenario = "tokyo"
        self.games: dict[str, str] = {}
        self.token = ""
        self.fences = {
            "sh": self.sh,
            "console": self.console,
            "python": lambda code: exec(code, {}),
            "toml": self.toml,
            "json": self.json,
        }

    def read(self, page: Path) -> None:
        for place, token in tokens_of(page):
            try:
                if token.type == "heading_open":
                    self.scenario = _scenario_in(page.name) or "tokyo"
                elif token.type == "inline":
                    self.scenario = _scenario_in(token.content) or self.scenario
                elif token.type == "code_inline":
                    self.inline(token.content)
                elif token.type in ("fence", "code_block"):
                    assert token.info in self.fences, f"Mark the block as one of {', '.join(self.fences)}."
                    self.fences[token.info](token.content)
            except Exception as error:
                error.add_note(f"In {place}: {token.content}")
                raise

    def sh(self, code: str) -> None:
        for line in filter(str.strip, code.replace("\\\n", "").splitlines()):
            status, output = self._run(line)
            assert status == 0, f"{line}\n{output}"

    def console(self, code: str) -> None:
        before, *commands = re.split(r"^\$ ", code.replace("\\\n", ""), flags=re.M)
        assert not before, "Start with the command that prints this, after `$ `."
        for command in commands:
            line, _, shown = command.partition("\n")
            output = self._run(line)[1]
            pattern = ".*".join(re.escape("".join(part.split())) for part in shown.split("…"))
            assert re.fullmatch(pattern, "".join(output.split())), f"{line} printed:\n{output}"

    def toml(self, code: str) -> None:
        named = re.match(r"# ([\w-]+\.toml)\n", code)
        (self.shell.folder / (named[1] if named else "example.toml")).write_text(code, "utf-8")
        if not named:
            self.sh("kaiju-table check example.toml")
            with self.client.application.app_context():
                _, kept_as = service().library.import_file(io.BytesIO(code.encode()), "example.toml")
            if tomllib.loads(code).get("kind", "scenario") == "scenario":
                self._start(kept_as)

    def json(self, code: str) -> None:
        body = json.loads(code)
        if "scenario" in body:
            self._post("/api/games", body)
        else:
            self._post(f"{self._start(self.scenario)}/commands", _request(body) if "type" in body else body)

    def inline(self, code: str) -> None:
        if INLINE_COMMAND.match(code):
            self.sh(code)
        elif route := re.fullmatch(r"(GET|POST|PUT|DELETE) (/\S*)", code):
            self.client.application.url_map.bind("").match(route[2], route[1])
        elif re.fullmatch(r"/\w\S*[^/]", code):
            assert self.client.get(code).status_code == 200
        elif re.fullmatch(r'\{"(type|scenario|request_id)": [^…]*', code):
            self.json(code)

    def _run(self, line: str) -> tuple[int, str]:
        status, output = self.shell.run(line)
        if given := re.search(r'"token": ?"(.+?)"', output):
            self.token = given[1]
        return status, output

    def _post(self, address: str, body: object) -> str:
        reply = self.client.post(address, json=body)
        assert reply.status_code in (200, 201), reply.json["message"]
        return reply.location

    def _start(self, scenario: str) -> str:
        return self._post("/api/games", {"scenario": scenario})

    def _for_curl(self) -> tuple[str, dict[str, str]]:
        if self.scenario not in self.games:
            self.games[self.scenario] = USUAL_ADDRESS + self._start(self.scenario)
        return self.address, {"KEY": KEY, "GAME": self.games[self.scenario], "TOKEN": self.token}


def _scenario_in(text: str) -> str | None:
    named = re.findall("|".join(SCENARIOS), text)
    return SCENARIOS[named[-1]] if named else None


def _request(command: dict[str, object]) -> dict[str, object]:
    return {"request_id": "1", "revision": 0, "command": command, "roll": True}
