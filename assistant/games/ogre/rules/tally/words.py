"""Names units by kind and count, as in "a GEV" or "3 heavy tanks", for games in which they have no labels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.engine.formatting import listed
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.engine.text import Text, capitalized, inches
from assistant.games.ogre.rules.rulebook.stats import UnitKind

if TYPE_CHECKING:
    from assistant.games.ogre.rules.state import State, Unit

BLOCK_NOUNS = {"town": "town block", "woods": "block of woods", "road": "stretch of road"}


def sentence(text: str) -> str:
    """Gives a capital to a text that starts with "a", "an" or "the". A name stays as its player typed it."""
    return capitalized(text) if text.startswith(("a ", "an ", "the ")) else text


@contextmanager
def in_sentences(step: Step) -> Iterator[None]:
    """Starts a step's log lines, or its refusal, with a capital, as any of them may begin with "a GEV"."""
    try:
        yield
    except Refusal as refusal:
        refusal.message = sentence(refusal.message)
        raise
    finally:
        step.events[:] = [
            line
            if line.is_players_note
            else replace(line, text=sentence(line.text), name=sentence(line.name))
            for line in step.events
        ]


def noun_for(kind: UnitKind) -> str:
    """Gives the noun for one of a kind, as in "heavy tank", "GEV" or "squad of infantry"."""
    has_capitals = any(word.istitle() for word in kind.name.split()[1:])
    is_proper = kind.is_ogre or has_capitals or not kind.name[1:2].islower()
    noun = kind.name if is_proper else kind.name[0].lower() + kind.name[1:]
    if kind.is_train:
        return f"{noun} half"
    return f"squad of {noun}" if kind.is_infantry and not noun.endswith("team") else noun


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    if head.endswith("half"):
        return f"{head[:-1]}ves{of}{rest}"
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{rest}"
    return f"{head}{'es' if head.endswith(('s', 'x', 'ch', 'sh')) else 's'}{of}{rest}"


def some(number: int, noun: str) -> str:
    """Counts a noun, as in "a GEV", "an AP gun" or "3 town blocks"."""
    if number != 1:
        return f"{number} {plural(noun)}"
    vowels = "AEFHILMNORSX" if noun[:2].isupper() else "aeiou"
    return f"{'an' if noun[0] in vowels else 'a'} {noun}"


def half_inches(length: float) -> Text:
    """Writes a length as it is read off a tape, such as 3½″. One between the half inches has its tenths."""
    whole, part = divmod(round(length, 1), 1)
    if part != 0.5:
        return inches(length)
    written = f"{int(whole) or ''}½″"
    return Text(written, [(0, len(written), length)])


def name_with_the(state: "State", thing: str) -> str:
    """Names a thing within a sentence. A building or a bridge takes "the", unless it is someone's."""
    name, ground = state.name(thing), state.ground
    is_bare = thing in ground.structures or thing in ground.bridges
    return f"the {name}" if is_bare and not re.match(r"(?i)(the|an?) |.*['’]s\b", name) else name


def count_words(state: "State", unit: "Unit", number: int) -> str:
    """Counts units of this one's kind, and infantry in squads. An Ogre keeps its name."""
    kind = state.kind(unit)
    return (
        state.name(unit.id)
        if (kind.is_ogre or kind.is_train) and number == 1
        else some(number, noun_for(kind))
    )


def target_words(state: "State", target: str, one_squad: bool = False) -> str:
    """Names what an attack is aimed at. With no labels, it says if that is disabled or damaged already."""
    unit, block = state.units.get(target), state.ground.blocks.get(target)
    if state.tracking == "map":
        return f"{'a squad of ' if one_squad else ''}{state.name(target)}"
    if unit and (one_squad or unit.is_disabled):
        return some(1, f"{'disabled ' if unit.is_disabled else ''}{noun_for(state.kind(unit))}")
    if block and block.kind in BLOCK_NOUNS and target in state.ruins:
        return some(1, f"damaged {BLOCK_NOUNS[block.kind]}")
    return state.name(target)


def train_end(state: "State", half: "Unit") -> str:
    return "front" if state.train_of(half)[0].id == half.id else "rear"


def name_by_kind(state: "State", entity: str) -> str | None:
    """Names a unit, its part or a block by its kind. Gives None for whatever has a name of its own."""
    if block := state.ground.blocks.get(entity):
        return some(1, BLOCK_NOUNS[block.kind]) if block.kind in BLOCK_NOUNS else None
    owner, _, part = entity.partition("/")
    if (unit := state.units.get(owner)) is None:
        return None
    if (kind := state.kind(unit)).is_ogre:
        return _lone_ogre_name(state, unit, part)
    noun = noun_for(kind)
    if kind.is_train:
        name = f"the {train_end(state, unit)} of the {noun.removesuffix(' half')}"
        return f"the {state.rules.parts[part].name} on {name}" if part in kind.weapons else name
    if part:
        return f"{some(1, noun)}’s {state.rules.parts[part].name}" if part in kind.weapons else None
    if unit.squads == 1:
        return some(1, noun)
    squad, _, of_what = noun.partition(" of ")
    return "a group of " + some(unit.squads, f"{of_what.removesuffix('s')} {squad}".strip())


def _lone_ogre_name(state: "State", ogre: "Unit", part: str) -> str | None:
    """Names an Ogre or its part without the label, unless it has a twin or the players have named it."""
    kind = state.kind(ogre)
    has_twin = any(other.kind == ogre.kind and other is not ogre for other in state.units.values())
    if has_twin or not ogre.label.removeprefix(kind.prefix).isdigit():
        return None
    return (
        f"{kind.word}’s {state.rules.parts[part].name if part in kind.weapons else part}"
        if part
        else kind.word
    )


def names_of(state: "State", entities: Iterable[str]) -> str:
    """Lists things by name or, if the game is not tracked on the map, like things by their number."""
    if state.tracking == "map":
        return listed(map(state.name, entities))
    counts, entities = Counter[tuple[str, bool]](), list(entities)
    for entity in entities:
        unit, block = state.units.get(entity), state.ground.blocks.get(entity)
        if unit and state.is_train(entity):
            is_whole = {half.id for half in state.train_of(unit)} <= {*entities}
            counts["the train" if is_whole else state.name(entity), False] += 1
        elif unit and not state.kind(unit).is_ogre:
            counts[noun_for(state.kind(unit)), True] += unit.squads
        elif block and block.kind in BLOCK_NOUNS:
            counts[BLOCK_NOUNS[block.kind], True] += 1
        else:
            counts[state.name(entity), False] += 1
    return listed(some(number, word) if is_noun else word for (word, is_noun), number in counts.items())
