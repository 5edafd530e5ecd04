"""Applies the effects of Power Cards, and removes cards from play."""

from collections.abc import Callable

from assistant.games.king_of_tokyo.rules import tokyo
from assistant.games.king_of_tokyo.rules.cards import CARDS, Effect, Kind, Moment
from assistant.games.king_of_tokyo.rules.state import ExtraTurn, HeldCard, Monster, State, Task
from assistant.games.king_of_tokyo.rules.step_context import CARD_RULE, NO, StepContext, TaskHandlers

_CONDITIONS: dict[str, Callable[[State, Monster], bool]] = {
    "always": lambda state, owner: True,
    "last": lambda state, owner: owner.points < min((each.points for each in state.rivals(owner)), default=0),
    "harmless": lambda state, owner: not state.turn.has_hurt,
    "no_energy": lambda state, owner: not owner.energy,
}


def trigger_cards(ctx: StepContext, owner: Monster, moment: Moment, faces: str = "") -> None:
    """Applies the effects that the owner's cards have at this moment, skipping any card lost meanwhile."""
    for held, effect in owner.effects(moment):
        if held not in owner.cards or effect not in held.effects:
            continue
        if effect.fits(faces, owner.is_in_tokyo) and _CONDITIONS[effect.when](ctx.state, owner):
            apply_effect(ctx, owner, held, effect)


def trigger_card(ctx: StepContext, owner: Monster, held: HeldCard, card: str, *moments: Moment) -> None:
    for effect in CARDS[card].effects:
        if effect.at in moments:
            apply_effect(ctx, owner, held, effect)


def apply_effect(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    if effect.do in _CARD_EFFECTS:
        _CARD_EFFECTS[effect.do](ctx, owner, held, effect)
    elif effect.do in _MONSTER_EFFECTS:
        size = effect.n * (owner.energy // effect.per_energy if effect.per_energy else 1)
        for monster in _targets(ctx.state, owner, effect):
            _MONSTER_EFFECTS[effect.do](ctx, monster, size, held.name)


def _targets(state: State, owner: Monster, effect: Effect) -> list[Monster]:
    return [owner] * (effect.whom != "rivals") + state.rivals(owner) * (effect.whom != "owner")


def _hurt(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    victims = tuple(monster.seat for monster in _targets(ctx.state, owner, effect))
    ctx.queue_first(Task("hurt", owner.seat, effect.n, held.acts_as, victims))


def _extra_turn(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    state = ctx.state
    state.extras += (ExtraTurn(owner.seat),)
    state.turn.is_cut_short |= state.rules.frenzy == "at_once" and owner is state.active
    ctx.log_effect("extra_turn", owner, "gets another turn", held.name, "KT-R12")


def _short_turn(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    ctx.state.turn.short_turns += effect.n


def _charge(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    held.tokens = effect.n


def _pay_out(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    ctx.gain_energy(owner, min(effect.n, held.tokens), held.name, is_exact=True)
    spend_tokens(ctx, owner, held, effect.n)


def _shrink_health(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    lost = effect.n if ctx.state.rules.even_bigger_loss == "lose_two" else 0
    health = max(0, min(owner.health - lost, owner.max_health))
    if health < owner.health:
        ctx.log_effect("damage", owner, f"−{owner.health - health} health", f"losing {held.name}", "KT-R14")
        owner.health = health
        ctx.queue_first(Task("falls", ctx.state.turn.who))


def _offer_mimic(ctx: StepContext, owner: Monster, held: HeldCard, effect: Effect) -> None:
    if effect.at == "arrival":
        ctx.queue_first(Task("mimic", owner.seat, effect.price, held.card))


_MONSTER_EFFECTS: dict[Kind, Callable[[StepContext, Monster, int, str], object]] = {
    "points": StepContext.score,
    "energy": StepContext.gain_energy,
    "heal": StepContext.heal,
    "drain": lambda ctx, monster, share, cause: ctx.pay(monster, monster.energy // share, cause),
    "seize": lambda ctx, monster, size, cause: tokyo.seize(ctx, monster),
}
_CARD_EFFECTS: dict[Kind, Callable[[StepContext, Monster, HeldCard, Effect], None]] = {
    "hurt": _hurt,
    "turn": _extra_turn,
    "short_turn": _short_turn,
    "charge": _charge,
    "pay_out": _pay_out,
    "deflate": _shrink_health,
    "mimic": _offer_mimic,
}


def spend_tokens(ctx: StepContext, owner: Monster, held: HeldCard, tokens: int) -> None:
    held.tokens = max(0, held.tokens - tokens)
    if not held.tokens:
        discard(ctx, owner, held)


def discard(ctx: StepContext, owner: Monster, held: HeldCard) -> None:
    ctx.step.chore(f"{owner.name} discards {held.card}.", CARD_RULE)
    if ctx.state.deals:
        ctx.state.discards += (held.card,)
    take_card(ctx, owner, held, None)


def take_card(ctx: StepContext, owner: Monster, held: HeldCard, taker: Monster | None) -> None:
    """Takes a card from its owner. A Mimic that copies it goes on doing so only if there is a `taker`."""
    owner.cards.remove(held)
    if taker:
        taker.cards.append(held)
    trigger_card(ctx, owner, held, held.acts_as, "departure")
    if any(other.card == held.card for other in owner.cards):
        return
    for monster in ctx.state.monsters:
        for mimic in monster.cards:
            if (mimic.copies, mimic.copied_from) != (held.card, owner.seat):
                continue
            if taker:
                mimic.copied_from = taker.seat
            else:
                ctx.step.chore(f"{monster.name} takes back the {mimic.card} token.", "KT-C8")
                _stop_copying(ctx, monster, mimic)


def _stop_copying(ctx: StepContext, owner: Monster, mimic: HeldCard) -> None:
    copied, mimic.copies, mimic.copied_from, mimic.tokens = mimic.copies, None, None, 0
    if copied:
        trigger_card(ctx, owner, mimic, copied, "departure")


def _mimic(ctx: StepContext, owner: Monster, task: Task) -> None:
    """Asks which card Mimic copies. `task.n` is the price of moving its token, or 0 if it must be placed."""
    mimic = next((held for held in owner.cards if held.card == task.card), None)
    if mimic is None or owner.energy < task.n:
        return
    cards = {
        f"{monster.seat}:{held.card}": (monster, held.card)
        for monster in ctx.state.monsters
        for held in monster.cards
        if held.card != mimic.card and (held.card, monster.seat) != (mimic.copies, mimic.copied_from)
    }
    options = {key: f"{card} ({monster.name})" for key, (monster, card) in cards.items()}
    if task.n or not options:
        options[NO] = f"Keep {mimic.copies}" if mimic.copies else "Not now"
    text = f"Move {mimic.card} for {task.n} energy?" if task.n else f"What does {mimic.card} copy?"
    if (answer := ctx.ask(task, text, "KT-C8", options)) == NO:
        return
    monster, card = cards[answer]
    ctx.step.log("card", f"{owner.name} copies {card} with {mimic.card}.", CARD_RULE, owner.id)
    ctx.pay(owner, task.n, mimic.card)
    _stop_copying(ctx, owner, mimic)
    mimic.copies, mimic.copied_from = card, monster.seat
    if owner.health:
        trigger_card(ctx, owner, mimic, card, "arrival", "purchase")


TASKS: TaskHandlers = {"mimic": _mimic}
