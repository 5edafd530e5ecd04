"""Going back to a backup while the database is sound. What is replaced is backed up first."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from assistant.engine.objections import Refusal
from assistant.session.extras import Extras
from assistant.session.game_names import distinct_name
from assistant.session.game_service import Tables
from assistant.session.seats import Seating
from assistant.storage import Damaged, Journal
from assistant.storage.backups import restore_points
from assistant.storage.backups.restore_points import Difference, Moment
from assistant.storage.library.atomic_write import write_whole


class UnusableBackup(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__("unusable_backup", f"That backup {cause}. Choose another.")


@dataclass(frozen=True, slots=True)
class Offer:
    """What differs between a moment and now. `files` has the hash that each library file had, by name."""

    moment: Moment
    games: list[Difference]
    files: dict[str, str]


def moments(tables: Tables) -> list[Moment]:
    """Every moment in the backups, the latest first."""
    found: dict[str, Moment] = {}
    with tables.database.holding_off_backups():
        for moment in restore_points.moments_in_backups(tables.database):
            found.setdefault(moment.id, moment)
    return sorted(found.values(), key=lambda moment: moment.change or 0, reverse=True)


def offer(tables: Tables, moment_id: str) -> Offer:
    with tables.database.holding_off_backups():
        copies = [
            moment for moment in restore_points.moments_in_backups(tables.database) if moment.id == moment_id
        ]
        if not copies:
            raise UnusableBackup("is no longer kept")
        with _reading_a_backup(tables):
            library, then = tables.backups.library, restore_points.files_at(copies[0])
            now = library.hashes()
            files = {
                name: then[name] for name in then if now.get(name) != then[name] and library.may_hold(name)
            }
            return Offer(copies[0], restore_points.differences(tables.database, copies[0]), files)


def go_back(
    tables: Tables,
    moment_id: str,
    game_ids: Collection[str],
    file_names: Collection[str],
    *,
    with_secrets: bool,
) -> int:
    """Puts those games and library files back as they were, and returns how many. All else stays.

    A game with seats goes back only `with_secrets`, since no player may take back play alone.
    """
    with tables.changing_the_store(), tables.library.changing():
        wanted = offer(tables, moment_id)
        games = [game for game in wanted.games if game.id in game_ids]
        if not with_secrets and any(game.then["seating"] for game in games):
            raise Refusal(
                "has_secrets",
                "A game with secrets can be put back only on the computer that runs Kaiju Table.",
            )
        with _reading_a_backup(tables):
            files = {
                name: restore_points.file_content(wanted.moment, digest)
                for name, digest in wanted.files.items()
                if name in file_names
            }
        if not (games or files):
            return 0
        tables.backups.back_up(is_kept=True)
        moment = offer(tables, moment_id).moment  # The backup's file has a new name now.
        with _reading_a_backup(tables):
            for game in reversed(games):
                names = {other.name for other in tables.games() if other.id != game.id}
                name = game.then["name"] if game.now else distinct_name(game.then["name"], names)
                restore_points.put_back(tables.database, moment, _with_todays_seats(tables, game), name)
        for name, content in files.items():
            write_whole(tables.data_dir / name, content)
    return len(games) + len(files)


def _with_todays_seats(tables: Tables, game: Difference) -> Difference:
    """Seats and the log's lines about them never go back, or an earlier holder could read the secrets."""
    journal, then = Journal(tables.database), game.then
    if not (then["seating"] and journal.has_game(then["id"])):
        return game
    now = journal.game(then["id"])
    seating = Seating.model_validate_json(now.seating).model_copy(update={"request": None, "shown": None})
    extras = (
        Extras.read(then["extras"]).but(remarks=Extras.read(now.extras).remarks).gone_back_to(then["head"])
    )
    extras = extras.with_remarks(then["head"], [(None, "The game was put back from a backup.")])
    return replace(game, then=then | {"seating": seating.model_dump_json(), "extras": extras.written()})


@contextmanager
def _reading_a_backup(tables: Tables) -> Iterator[None]:
    """Keeps damage to a backup from being reported as damage to the database."""
    try:
        yield
    except Damaged as damaged:
        tables.database.require_sound()
        raise UnusableBackup(f"is damaged: {damaged.cause}") from damaged
