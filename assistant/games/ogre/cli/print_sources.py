"""Finds what to print for `kaiju-table print` from a scenario, a save file or a stored game."""

import tempfile
from contextlib import closing
from pathlib import Path

from assistant.engine.models import suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre.cli.require_ogre import find_ogre_scenario, wrong_game_refusal
from assistant.games.ogre.printing.catalogue import PrintJob, job_for_new_game, prepare_job
from assistant.pdf.print_settings import PrintSettings
from assistant.session import GameService, Snapshot, StorageFailure


def new_game_job(what: str, scenario: str, paper: PrintSettings, is_blank: bool) -> PrintJob:
    return job_for_new_game(what, find_ogre_scenario(scenario), paper, is_blank)


def save_file_job(what: str, save: Path, paper: PrintSettings, is_blank: bool) -> PrintJob:
    with tempfile.TemporaryDirectory() as folder, closing(GameService(Path(folder), GAMES)) as service:
        with save.open("rb") as file:
            game = service.import_game(file, str(save))
        return _open_game_job(what, service, game, paper, is_blank)


def stored_game_job(what: str, data_dir: Path, name: str, paper: PrintSettings, is_blank: bool) -> PrintJob:
    if not (data_dir / "games.sqlite3").is_file():
        raise Refusal("unknown_game", f"There are no games in {data_dir}.")
    try:
        service = GameService(data_dir, GAMES)
    except StorageFailure as failure:
        if failure.code != "database_in_use":
            raise
        message = (
            f"Kaiju Table is serving {data_dir}. Print from the game’s menu, or export it and give --save."
        )
        raise Refusal(failure.code, message) from failure
    with closing(service):
        games = service.games()
        found = [game.id for game in games if name.casefold() in (game.id, game.name.casefold())]
        if not found:
            hint = suggest_or_list(name, (game.name for game in games))
            raise Refusal("unknown_game", f"There is no game “{name[:80]}” in {data_dir}{hint}")
        if len(found) > 1:
            message = f"Several games are called “{name}”. Give an id, latest first: {', '.join(found)}."
            raise Refusal("unknown_game", message)
        return _open_game_job(what, service, service.open(found[0]), paper, is_blank)


def _open_game_job(
    what: str, service: GameService, game: Snapshot, paper: PrintSettings, is_blank: bool
) -> PrintJob:
    if game.game.id != "ogre":
        raise wrong_game_refusal(game.name, game.game.id)
    job = PrintJob(game.name, game.state, paper, is_blank)
    return prepare_job(what, service, game.id, job)
