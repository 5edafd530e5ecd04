"""Chooses random commands: legal ones, and corrections."""

from assistant.games.king_of_tokyo.rules import market, roll_dice
from assistant.games.king_of_tokyo.rules.cards import DECK
from assistant.games.king_of_tokyo.rules.faces import FACES


def legal_command(state, rng):
    """Chooses a legal command. It favours energy, so that many cards come into play."""
    monster, turn = state.active, state.turn
    if state.phase == "first":
        return "begin", {}
    if state.question:
        return "answer", {"choice": rng.choice(list(state.question.options))}
    powers = [(each, held) for each in state.living for held, _ in roll_dice.usable_effects(state, each)]
    if powers and rng.random() < 0.3:
        owner, held = rng.choice(powers)
        dice = {"die": rng.choice(turn.faces or FACES), "face": rng.choice(FACES)}
        return "use", {"card": held.card, "monster": owner.seat, **dice}
    if state.phase == "roll":
        keep = "E" * turn.faces.count("E")
        if turn.rolls_left and len(keep) < turn.dice:
            return "throw", {"keep": keep}
        return "resolve", {"order": "".join(rng.sample("NHEA", 4))}
    offers = [(each, each.seller.seat if each.seller else "market") for each in market.offers(state, monster)]
    offers += [(top, "deck")] if (top := market.top_card(state, monster)) else []
    if (able := [pair for pair in offers if pair[0].price <= monster.energy]) and rng.random() < 0.8:
        offer, source = rng.choice(able)
        return "buy", {"card": offer.card, "source": source}
    return ("sweep" if monster.energy >= 2 and rng.random() < 0.2 else "end_turn"), {}


def correction(state, rng):
    monster, card = rng.choice(state.monsters), rng.choice(DECK)
    held = rng.choice(monster.cards).card if monster.cards else card
    kind, fields = rng.choice(
        [
            ("correct", {"health": rng.choice((0, 1, 9)), "energy": 12}),
            ("correct", {"place": rng.choice(("outside", "city", "bay")), "shrink": rng.randrange(3)}),
            ("correct_card", {"card": card, "change": "give"}),
            ("correct_card", {"card": held, "change": rng.choice(("remove", "tokens")), "tokens": 1}),
            ("correct_turn", {"phase": rng.choice(("roll", "buy"))}),
        ]
    )
    if rng.random() < 0.1:
        return "next_phase", {}
    if rng.random() < 0.1:
        return "set_rules", {"changes": {"use_bay": not state.rules.use_bay}}
    return kind, {"monster": monster.seat, **fields}
