"""Applies the effects of Power Cards, and removes cards from play."""

from collections.abc import Callable

from assistant.games.king_of_tokyo.rules import tokyo
from assistant.games.king_of_tokyo.rules.cards import CARDS, Effect, Kind, Moment
from assistant.games.king_of_tokyo.rules.state import Extra, Held, Monster, State, Task, TaskKind
from assistant.games.king_of_tokyo.rules.step_context import CARD_RULE, NO, Handler, Play

_CONDITIONS: dict[str, Callable[[State, Monster], bool]] = {
    "always": lambda state, owner: True,
    "last": lambda state, owner: owner.points < min((each.points for each in state.rivals(owner)), default=0),
    "harmless": lambda state, owner: not state.turn.has_hurt,
    "no_energy": lambda state, owner: not owner.energy,
}


def fire(play: Play, owner: Monster, moment: Moment, faces: str = "") -> None:
    """Applies the effects that the owner's cards have at this moment. One may remove a later one's card."""
    for held, effect in owner.effects(moment):
        if held not in owner.cards or effect not in held.effects:
            continue
        if effect.fits(faces, owner.is_in_tokyo) and _CONDITIONS[effect.when](play.state, owner):
            act(play, owner, held, effect)


def fire_card(play: Play, owner: Monster, held: Held, card: str, *moments: Moment) -> None:
    for effect in CARDS[card].effects:
        if effect.at in moments:
            act(play, owner, held, effect)


def act(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    if effect.do in _OF_THE_CARD:
        _OF_THE_CARD[effect.do](play, owner, held, effect)
    elif effect.do in _ON_A_MONSTER:
        size = effect.n * (owner.energy // effect.per_energy if effect.per_energy else 1)
        for monster in _targets(play.state, owner, effect):
            _ON_A_MONSTER[effect.do](play, monster, size, held.name)


def _targets(state: State, owner: Monster, effect: Effect) -> list[Monster]:
    return [owner] * (effect.whom != "rivals") + state.rivals(owner) * (effect.whom != "owner")


def _hurt(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    victims = tuple(monster.seat for monster in _targets(play.state, owner, effect))
    play.first(Task("hurt", owner.seat, effect.n, held.acts_as, victims))


def _turn(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    state = play.state
    state.extras += (Extra(owner.seat),)
    state.turn.is_cut_short |= state.rules.frenzy == "at_once" and owner is state.active
    play.tell("extra_turn", owner, "gets another turn", held.name, "KT-R12")


def _short_turn(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    play.state.turn.short_turns += effect.n


def _charge(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    held.tokens = effect.n


def _pay_out(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    play.energize(owner, min(effect.n, held.tokens), held.name, is_exact=True)
    spend_tokens(play, owner, held, effect.n)


def _deflate(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    lost = effect.n if play.state.rules.even_bigger_loss == "lose_two" else 0
    health = max(0, min(owner.health - lost, owner.max_health))
    if health < owner.health:
        play.tell("damage", owner, f"−{owner.health - health} health", f"losing {held.name}", "KT-R14")
        owner.health = health
        play.first(Task("falls", play.state.turn.who))


def _offer_mimic(play: Play, owner: Monster, held: Held, effect: Effect) -> None:
    if effect.at == "arrival":
        play.first(Task("mimic", owner.seat, effect.price, held.card))


_ON_A_MONSTER: dict[Kind, Callable[[Play, Monster, int, str], object]] = {
    "points": Play.score,
    "energy": Play.energize,
    "heal": Play.heal,
    "drain": lambda play, monster, share, cause: play.pay(monster, monster.energy // share, cause),
    "seize": lambda play, monster, size, cause: tokyo.seize(play, monster),
}
_OF_THE_CARD: dict[Kind, Callable[[Play, Monster, Held, Effect], None]] = {
    "hurt": _hurt,
    "turn": _turn,
    "short_turn": _short_turn,
    "charge": _charge,
    "pay_out": _pay_out,
    "deflate": _deflate,
    "mimic": _offer_mimic,
}


def spend_tokens(play: Play, owner: Monster, held: Held, tokens: int) -> None:
    held.tokens = max(0, held.tokens - tokens)
    if not held.tokens:
        discard(play, owner, held)


def discard(play: Play, owner: Monster, held: Held) -> None:
    play.step.chore(f"{owner.name} discards {held.card}.", CARD_RULE)
    if play.state.deals:
        play.state.discards += (held.card,)
    give_up(play, owner, held, None)


def give_up(play: Play, owner: Monster, held: Held, taker: Monster | None) -> None:
    """Takes a card from its owner. A Mimic token on it follows it to the taker, or else comes back."""
    owner.cards.remove(held)
    if taker:
        taker.cards.append(held)
    fire_card(play, owner, held, held.acts_as, "departure")
    if any(other.card == held.card for other in owner.cards):
        return
    for monster in play.state.monsters:
        for mimic in monster.cards:
            if (mimic.copies, mimic.copied_from) != (held.card, owner.seat):
                continue
            if taker:
                mimic.copied_from = taker.seat
            else:
                play.step.chore(f"{monster.name} takes back the {mimic.card} token.", "KT-C8")
                _stop_copying(play, monster, mimic)


def _stop_copying(play: Play, owner: Monster, mimic: Held) -> None:
    copied, mimic.copies, mimic.copied_from, mimic.tokens = mimic.copies, None, None, 0
    if copied:
        fire_card(play, owner, mimic, copied, "departure")


def _mimic(play: Play, owner: Monster, task: Task) -> None:
    """Asks which card Mimic copies. `task.n` is the price of moving its token, or 0 if it must be placed."""
    mimic = next((held for held in owner.cards if held.card == task.card), None)
    if mimic is None or owner.energy < task.n:
        return
    cards = {
        f"{monster.seat}:{held.card}": (monster, held.card)
        for monster in play.state.monsters
        for held in monster.cards
        if held.card != mimic.card and (held.card, monster.seat) != (mimic.copies, mimic.copied_from)
    }
    options = {key: f"{card} ({monster.name})" for key, (monster, card) in cards.items()}
    if task.n or not options:
        options[NO] = f"Keep {mimic.copies}" if mimic.copies else "Not now"
    text = f"Move {mimic.card} for {task.n} energy?" if task.n else f"What does {mimic.card} copy?"
    if (answer := play.choice(task, text, "KT-C8", options)) == NO:
        return
    monster, card = cards[answer]
    play.step.log("card", f"{owner.name} copies {card} with {mimic.card}.", CARD_RULE, owner.id)
    play.pay(owner, task.n, mimic.card)
    _stop_copying(play, owner, mimic)
    mimic.copies, mimic.copied_from = card, monster.seat
    if owner.health:
        fire_card(play, owner, mimic, card, "arrival", "purchase")


TASKS: dict[TaskKind, Handler] = {"mimic": _mimic}
