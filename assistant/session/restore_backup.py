"""Puts games and library files back as they were in a backup. What is replaced is backed up first."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from assistant.engine.objections import Refusal
from assistant.session.extras_outside_undo import SessionExtras
from assistant.session.game_names import distinct_name
from assistant.session.game_service import GameService
from assistant.session.seats import Seating
from assistant.storage import Damaged
from assistant.storage.backups import restore_points
from assistant.storage.backups.restore_points import GameDifference, RestorePoint


class UnusableBackup(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__("unusable_backup", f"That backup {cause}. Choose another.")


@dataclass(frozen=True, slots=True)
class RestorePreview:
    """Lists what differs between a restore point and now. `files` has each file's old hash, by name."""

    point: RestorePoint
    games: list[GameDifference]
    files: dict[str, str]


def list_restore_points(service: GameService) -> list[RestorePoint]:
    """Lists every restore point in the backups, the latest first."""
    found: dict[str, RestorePoint] = {}
    with service.database.backups_paused():
        for point in restore_points.read_restore_points(service.database):
            found.setdefault(point.id, point)
    return sorted(found.values(), key=lambda point: point.change or 0, reverse=True)


def preview_restore(service: GameService, point_id: str) -> RestorePreview:
    with service.database.backups_paused():
        points = [p for p in restore_points.read_restore_points(service.database) if p.id == point_id]
        if not points:
            raise UnusableBackup("is no longer kept")
        with _reading_a_backup(service):
            library, then = service.backups.library, restore_points.files_at(points[0])
            now = library.hashes()
            changed = (name for name in then if now.get(name) != then[name])
            files = {name: then[name] for name in changed if library.is_library_path(name)}
            games = restore_points.game_differences(service.database, points[0])
            return RestorePreview(points[0], games, files)


def restore_from_backup(
    service: GameService,
    point_id: str,
    game_ids: Collection[str],
    file_names: Collection[str],
    *,
    with_secrets: bool,
) -> int:
    """Puts those games and library files back as they were, and returns how many it restored.

    A game with seats goes back only `with_secrets`, since no player may take back play alone.
    """
    with service.exclusive_access(), service.library.write_lock():
        wanted = preview_restore(service, point_id)
        games = [game for game in wanted.games if game.id in game_ids]
        if not with_secrets and any(game.then["seating"] for game in games):
            message = "A game with secrets can be put back only on the computer that runs Kaiju Table."
            raise Refusal("has_secrets", message)
        with _reading_a_backup(service):
            files = {
                name: restore_points.file_content(wanted.point, digest)
                for name, digest in wanted.files.items()
                if name in file_names
            }
        if not (games or files):
            return 0
        service.backups.back_up(is_kept=True)
        point = preview_restore(service, point_id).point  # The backup's file has a new name now.
        with _reading_a_backup(service):
            for game in reversed(games):
                names = {other.name for other in service.games() if other.id != game.id}
                name = game.then["name"] if game.now else distinct_name(game.then["name"], names)
                restore_points.restore_game(service.database, point, _with_current_seats(service, game), name)
        for name, content in files.items():
            service.host.write_atomically(service.data_dir / name, content)
    return len(games) + len(files)


def _with_current_seats(service: GameService, game: GameDifference) -> GameDifference:
    """Gives a restored game its current seats and remarks, so that a former seat holder sees no secrets."""
    journal, then = service.journal, game.then
    if not (then["seating"] and journal.has_game(then["id"])):
        return game
    now = journal.game(then["id"])
    seating = Seating.model_validate_json(now.seating).model_copy(update={"request": None, "shown": None})
    remarks = SessionExtras.from_json(now.extras).remarks
    extras = SessionExtras.from_json(then["extras"]).with_changes(remarks=remarks).rewound_to(then["head"])
    extras = extras.with_remarks(then["head"], [(None, "The game was put back from a backup.")])
    return replace(game, then=then | {"seating": seating.model_dump_json(), "extras": extras.to_json()})


@contextmanager
def _reading_a_backup(service: GameService) -> Iterator[None]:
    """Keeps damage to a backup from being reported as damage to the database."""
    try:
        yield
    except Damaged as damaged:
        service.database.require_intact()
        raise UnusableBackup(f"is damaged: {damaged.cause}") from damaged
