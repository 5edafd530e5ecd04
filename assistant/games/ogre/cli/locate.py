"""The `kaiju-table locate` command, which says where the models are in photos of their tags."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assistant.cli.terminal import console, printable

if TYPE_CHECKING:
    from assistant.games.ogre.locate_models import Located
    from assistant.photos.read_tags import PhotoTags

_REASONS = {
    "doubtful": "its place is too doubtful",
    "twice": "its tag is in two places",
    "off_board": "it is off the board",
}


@click.command()
@click.argument(
    "photos",
    metavar="PHOTO...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option("--scenario", metavar="ID|FILE", default="tokyo", show_default=True, help="As for print tags.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def locate(photos: tuple[Path, ...], scenario: str, as_json: bool) -> None:
    """Find the models in photos of a table, by their printed tags."""
    from assistant.engine.objections import Refusal
    from assistant.engine.steps import Step
    from assistant.games.ogre.cli.require_ogre import find_ogre_scenario
    from assistant.games.ogre.locate_models import locate_models
    from assistant.games.ogre.rules.board.deal_cards import cards_of
    from assistant.games.ogre.rules.setup.choices import Setup
    from assistant.games.ogre.rules.setup.new_game import start_game

    try:
        state = start_game(find_ogre_scenario(scenario), Setup(), Step())
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from refusal
    except OSError as error:
        raise click.ClickException(f"{scenario}: {error.strerror}.") from error
    located = locate_models(state, [_read(photo) for photo in photos], list(cards_of(state)))
    problems = [f"{photo}: {why}" for photo, why in zip(photos, located.problems, strict=True) if why]
    refusals = [f"{model} is left out, as {_REASONS[why]}." for model, why in located.refused.items()]
    for line in (*problems, *located.warnings, *refusals):
        click.echo(printable(line), err=True)
    if as_json:
        models = {model: sighting.model_dump() for model, sighting in located.models.items()}
        click.echo(json.dumps({"models": models, "missing": located.missing}))
    elif not all(located.problems):
        _print_table(located)
    if all(located.problems):
        raise SystemExit(1)


def _read(photo: Path) -> "PhotoTags":
    from assistant.engine.objections import Refusal
    from assistant.photos.limits import MAX_BYTES
    from assistant.photos.read_tags import read_tags

    try:
        with photo.open("rb") as file:
            return read_tags(file.read(MAX_BYTES + 1))
    except Refusal as refusal:
        raise click.ClickException(f"{photo}: {refusal.message}") from refusal
    except OSError as error:
        raise click.ClickException(f"{photo}: {error.strerror}.") from error


def _print_table(located: "Located") -> None:
    width = max(map(len, ("Model", *located.models)))
    lines = [f"{'Model':{width}}    East   South  Facing  Within"]
    for model, seen in located.models.items():
        (x, y), facing = seen.at, round(seen.facing or 0) % 360
        lines.append(f"{model:{width}} {x:6.2f}″ {y:6.2f}″ {facing:6}° {seen.doubt:6.2f}″")
    lines.append(f"Found {len(located.models)} of {len(located.models) + len(located.missing)}.")
    if located.missing:
        lines.append(f"Missing: {', '.join(located.missing)}.")
    console().print("\n".join(map(printable, lines)))
