"""From the journal to a save file, and back."""

from typing import IO

from assistant.files.save_format import FORMAT_VERSION, Manifest, SavedStep
from assistant.files.save_reader import SaveReader
from assistant.files.save_writer import write_save
from assistant.store import Entry, GameRecord, Journal, StepRecord, compress


def manifest_of(journal: Journal, record: GameRecord) -> Manifest:
    return Manifest(
        format="kaiju-table-save",
        version=FORMAT_VERSION,
        game=record.kind,
        scenario=record.scenario,
        name=record.name,
        seed=record.seed.hex(),
        revision=record.revision,
        head=journal.step(record.id, record.head).id,
        tip=journal.step(record.id, record.tip).id,
    )


def export_game(journal: Journal, record: GameRecord, manifest: Manifest, target: IO[bytes]) -> None:
    steps = ((_saved(step), journal.packed(step)) for step in journal.all_steps(record))
    photos = ((digest, journal.photo(digest)) for digest in sorted(journal.photo_sizes(record.id)))
    write_save(target, manifest, steps, photos)


def import_game(journal: Journal, save: SaveReader, game_id: str, name: str) -> GameRecord:
    """Nothing is written until the whole file has been checked."""
    steps = []
    parts: dict[str, bytes] = {}
    for checked in save.steps():
        stored, its_parts = compress(checked.packed)
        parts |= its_parts
        saved = checked.saved
        steps.append(
            StepRecord(
                id=saved.id,
                parent=saved.parent,
                entry=Entry(checked.number, saved.when, saved.lines),
                stands=checked.stands,
                command=saved.command,
                dice=saved.dice,
                seeded_dice=saved.seeded_dice,
                state=stored,
            )
        )
    record = GameRecord(
        id=game_id,
        kind=save.manifest.game,
        scenario=save.manifest.scenario,
        name=name,
        seed=bytes.fromhex(save.manifest.seed),
        revision=save.manifest.revision,
        head=save.line.index(save.manifest.head),
        tip=len(save.line) - 1,
    )
    journal.add_game(record, steps, save.line, parts, save.photos)
    return record


def _saved(step: StepRecord) -> SavedStep:
    return SavedStep(
        id=step.id,
        parent=step.parent,
        when=step.entry.when,
        command=dict(step.command),
        dice=step.dice,
        seeded_dice=step.seeded_dice,
        lines=step.entry.lines,
        state_version=step.state.version,
        parts=dict(step.state.parts),
    )
