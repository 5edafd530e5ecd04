"""Says in sentences what a side scores for, where that differs from the usual points for enemy losses."""

from collections.abc import Iterator

from assistant.engine.formatting import listed
from assistant.games.ogre.rules.rulebook.stats import KIND_GROUPS, Rulebook
from assistant.games.ogre.rules.tally.words import noun_for, some
from assistant.games.ogre.rules.victory.scoring import Exits, Scoring


def _one_of(rules: Rulebook, word: str) -> str:
    if word in KIND_GROUPS:
        return "any " + KIND_GROUPS[word].partition(" ")[2]
    return some(1, noun_for(rules.units[word]))


def scoring_in_words(rules: Rulebook, scoring: Scoring) -> Iterator[str]:
    if start := scoring.starts_with + scoring.gets_handicap * rules.house.raid_handicap:
        yield f"Starts with {start} points."
    if scoring.kills is not None:
        prices = [f"{points} for {_one_of(rules, word)}" for word, points in scoring.kills.items()]
        yield (
            f"Of enemy units, scores only {listed(prices)}." if prices else "Scores nothing for enemy units."
        )
    others = {
        "a town block": scoring.town_block,
        "a river bridge": scoring.river_bridge,
        "a stream bridge": scoring.stream_bridge,
        "each SP of a destroyed structure": scoring.structure_point,
        "each body point that a monster lacks": scoring.monster_body,
    }
    if prices := [f"{points} for {what}" for what, points in others.items() if points]:
        yield f"Also scores {listed(prices)}."
    if scoring.exits:
        yield from _exits_in_words(rules, scoring.exits)


def _exits_in_words(rules: Rulebook, exits: Exits) -> Iterator[str]:
    who = " or ".join(_one_of(rules, word) for word in exits.kinds) or "a unit"
    later = " later" if exits.prices[1:] else ""
    prices = listed(
        f"{each.points} up to turn {each.until_turn}" if each.until_turn else f"{each.points}{later}"
        for each in exits.prices
    )
    yield f"For {who} that leaves {' or '.join(exits.edges)}, scores {prices}."
    if exits.shares:
        shares = (f"× {share:g} for {_one_of(rules, word)}" for word, share in exits.shares.items())
        yield f"That is {listed(shares)}."
    if exits.else_enemy:
        yield f"For each that does not, the enemy scores {exits.prices[0].points}."
