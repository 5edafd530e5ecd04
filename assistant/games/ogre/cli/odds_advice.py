"""The `kaiju-table odds` commands that give advice. They pass numbers on as text, to be checked later."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from assistant.cli.options import ALLOW_NEGATIVE_NUMBERS, Decorator, chances_as_json

if TYPE_CHECKING:
    from assistant.games.ogre.advice.question import OddsQuestion

INTO = "into"


def _option(name: str, words: str, metavar: str = "N") -> Decorator:
    return click.option(name, metavar=metavar, help=words)


_GUNS = click.argument("guns", nargs=-1, required=True)
_HEAL = _option("--heal", "Whether he heals all he can (the default).", "always|never")
_TERRAIN = _option("--terrain", "clear (the default), woods, swamp, town, rubble or water.", "TERRAIN")
_MONSTER = (
    _option("--monster", "A shipped monster (godzilla by default), or a monster’s .toml file.", "ID|FILE"),
    _option("--body", "His body; by default all of it."),
    _option("--energy", "His energy; by default what he starts with."),
)
_ALWAYS = (
    _option("--rules", "A rule set’s .toml file.", "FILE"),
    click.option(
        "--unit",
        "units",
        multiple=True,
        metavar="FILE",
        help="A unit’s .toml file, whose name is then a kind.",
    ),
    chances_as_json,
)


def _command(*parameters: Decorator) -> Callable[[Callable[..., None]], click.Command]:
    def made_from(function: Callable[..., None]) -> click.Command:
        for parameter in reversed((*parameters, *_ALWAYS)):
            function = parameter(function)
        return click.command(context_settings=ALLOW_NEGATIVE_NUMBERS)(function)

    return made_from


def _answer(model: "type[OddsQuestion]", typed: dict[str, Any]) -> None:
    from assistant.games.ogre.cli.print_answer import print_answer

    print_answer(model, **typed)


@_command(_GUNS, *_MONSTER, _HEAL, _TERRAIN)
def volley(**typed: Any) -> None:
    """What separate attacks by GUNS, in that order, do to a monster."""
    from assistant.games.ogre.advice.volley import VolleyQuestion

    _answer(VolleyQuestion, typed)


@_command(
    _GUNS,
    *_MONSTER,
    _option(
        "--goal", "Try to kill him (the default), or to cost him the most body and energy.", "kill|drain"
    ),
    _TERRAIN,
)
def plan(**typed: Any) -> None:
    """The best way to fire GUNS at a monster who always heals."""
    from assistant.games.ogre.advice.fire_plan import PlanQuestion

    _answer(PlanQuestion, typed)


@_command(
    click.argument("targets", nargs=-1, required=True),
    *_MONSTER,
    _option("--guns", "The guns that can reach him next turn.", "N,N..."),
)
def breath(guns: str | None, **typed: Any) -> None:
    """The best way to breathe at TARGETS.

    A target is KIND[/PART][:WORD]..., where a word is a number of squads, a terrain, far, cover or disabled:
    heavy-tank, infantry:3:woods:far, mark-5/main.
    """
    from assistant.games.ogre.advice.breath import BreathQuestion

    _answer(BreathQuestion, typed | {"guns": guns.split(",") if guns else None})


@_command(
    *_MONSTER,
    _option("--intercept", "The energy that he spends to stop it; 0, the default, is no attempt."),
    _option("--flown", "How far it has flown when he shoots.", "INCHES"),
    _option("--miss-by", "From the aim point to him.", "INCHES"),
    _option("--reactor", "From the aim point to a reactor.", "INCHES"),
    _option("--reactor-points", "The reactor’s structure points."),
    click.option(
        "--friend",
        "friends",
        multiple=True,
        metavar="KIND[:SQUADS]@INCHES",
        help="Once for each friendly unit.",
    ),
)
def missile(**typed: Any) -> None:
    """What a cruise missile does to a monster, and to what is near.

    A length is in inches unless it has a unit: 7.5, "7 1/2", 19cm.
    """
    from assistant.games.ogre.advice.missile import MissileQuestion

    _answer(MissileQuestion, typed)


@_command(
    click.argument("models", nargs=-1, required=True, metavar=f"MOVERS... {INTO} HOLDERS..."),
    *_MONSTER,
    _HEAL,
    _option("--breath", "The strength that he breathes each round; 0, the default, is the stomp."),
    _option("--distance", "From his head to his enemies, which sets the cost of the breath.", "INCHES"),
    _TERRAIN,
)
def overrun(models: tuple[str, ...], **typed: Any) -> None:
    """Who survives an overrun, and at what cost.

    A model is a monster, or KIND[:SQUADS][:disabled]: godzilla into heavy-tank:disabled infantry:3.
    """
    from assistant.games.ogre.advice.overrun import OverrunQuestion

    if models.count(INTO) != 1:
        raise click.UsageError(f"Put “{INTO}” once between the sides, as in: godzilla {INTO} infantry:3")
    between = models.index(INTO)
    _answer(OverrunQuestion, typed | {"movers": models[:between], "holders": models[between + 1 :]})


@_command(
    _GUNS,
    _option("--ogre", "Its kind; mark-5 by default.", "KIND"),
    _option("--aim", "A kind of weapon, or treads; by default its first weapon.", "PART"),
    _option("--treads", "The treads that it has left; by default all."),
    _TERRAIN,
    click.option("--hard-cover", is_flag=True, help="It is in hard cover."),
)
def ogre(**typed: Any) -> None:
    """The chance that GUNS destroy one of an Ogre’s weapons, or slow it."""
    from assistant.games.ogre.advice.ogre import OgreQuestion

    _answer(OgreQuestion, typed)


COMMANDS = [volley, plan, breath, missile, overrun, ogre]
