"""The game that `kaiju-table print` prints. Each function raises Refusal or OSError."""

import tempfile
from contextlib import closing
from pathlib import Path

from assistant.engine.models import suggestion
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre.cli.require_ogre import ogres, other_game
from assistant.games.ogre.printing.catalogue import Job, job_for, pdf_of, pdf_of_new_game
from assistant.pdf.paper_size import Paper
from assistant.session import Snapshot, StorageFailure, Tables
from assistant.storage.library.folder import names_a_file
from assistant.storage.shipped_folders import shipped_folder
from assistant.storage.toml_files.read_scenario import read_scenario


def of_new_game(what: str, scenario: str, paper: Paper, is_blank: bool) -> bytes:
    shipped = {path.stem: path for path in sorted(shipped_folder("scenarios").glob("*.toml"))}
    if scenario not in shipped and not names_a_file(scenario):
        ours = [name for name, path in shipped.items() if read_scenario(path, GAMES).game == "ogre"]
        message = f"“{scenario[:80]}” is no shipped scenario and no .toml file{suggestion(scenario, ours)}"
        raise Refusal("unknown_scenario", message)
    read = read_scenario(shipped.get(scenario, Path(scenario)), GAMES)
    return pdf_of_new_game(what, ogres(read), paper, is_blank)


def of_save_file(what: str, save: Path, paper: Paper, is_blank: bool) -> bytes:
    with tempfile.TemporaryDirectory() as folder, closing(Tables(Path(folder), GAMES)) as tables:
        with save.open("rb") as file:
            game = tables.import_game(file, str(save))
        return _of_game(what, tables, game, paper, is_blank)


def of_stored_game(what: str, data_dir: Path, name: str, paper: Paper, is_blank: bool) -> bytes:
    if not (data_dir / "games.sqlite3").is_file():
        raise Refusal("unknown_game", f"There are no games in {data_dir}.")
    try:
        tables = Tables(data_dir, GAMES)
    except StorageFailure as failure:
        if failure.code != "database_in_use":
            raise
        message = (
            f"Kaiju Table is serving {data_dir}. Print from the game’s menu, or export it and give --save."
        )
        raise Refusal(failure.code, message) from failure
    with closing(tables):
        games = tables.games()
        found = [game.id for game in games if name.casefold() in (game.id, game.name.casefold())]
        if not found:
            hint = suggestion(name, (game.name for game in games))
            raise Refusal("unknown_game", f"There is no game “{name[:80]}” in {data_dir}{hint}")
        if len(found) > 1:
            message = f"Several games are called “{name}”. Give an id, latest first: {', '.join(found)}."
            raise Refusal("unknown_game", message)
        return _of_game(what, tables, tables.open(found[0]), paper, is_blank)


def _of_game(what: str, tables: Tables, game: Snapshot, paper: Paper, is_blank: bool) -> bytes:
    if game.game.id != "ogre":
        raise other_game(game.name, game.game.id)
    return pdf_of(what, job_for(what, tables, game.id, Job(game.name, game.state, paper, is_blank)))
