"""KT-R7, KT-R18: the rules for losing health, from defensive cards to eliminations and yields."""

from assistant.games.king_of_tokyo.rules import card_effects, tokyo
from assistant.games.king_of_tokyo.rules.faces import in_words, roll_faces
from assistant.games.king_of_tokyo.rules.state import DEFENCES, Monster, Task, Wound
from assistant.games.king_of_tokyo.rules.step_context import CARD_RULE, NO, StepContext, TaskHandlers

HEAVY_LOSS = 2


def inflict(
    ctx: StepContext, source: Monster, wounds: list[Wound], card: str | None, is_poison: bool = False
) -> None:
    """Queues each victim's defences and then the damage. The monster in Tokyo City chooses first."""
    monsters = ctx.state.monsters
    ctx.state.wounds = sorted(wounds, key=lambda wound: monsters[wound.who].place != "city")
    guarded = [wound.who for wound in ctx.state.wounds if monsters[wound.who].cards]
    defences = (Task(kind, who) for who in guarded for kind in DEFENCES)
    ctx.queue_first(*defences, Task("land", source.seat, int(is_poison), card))


def is_ignored(monster: Monster, loss: int) -> bool:
    return any(loss == effect.n for _, effect in monster.powers("ignore"))


def _wound_of(ctx: StepContext, monster: Monster) -> Wound:
    return next(wound for wound in ctx.state.wounds if wound.who == monster.seat)


def _hurt(ctx: StepContext, source: Monster, task: Task) -> None:
    """Deals the damage of `task.card` or, if there is no card, of the monster's own Poison."""
    inflict(ctx, source, [Wound(who, task.n) for who in task.victims], task.card, task.card is None)


def _dodge(ctx: StepContext, monster: Monster, task: Task) -> None:
    wound = _wound_of(ctx, monster)
    for held, _ in monster.powers("dodge")[:1] if wound.is_attack and monster.is_in_tokyo else ():
        text = f"Stay and face {wound.loss}, or yield unhurt with {held.acts_as}?"
        wound.flees = ctx.ask(task, text, "KT-R18", tokyo.YIELD_OPTIONS) == "yield"
        wound.has_chosen = True
        if wound.flees:
            wound.loss = 0
            ctx.log_effect("unharmed", monster, "is unhurt", held.name)


def _shield(ctx: StepContext, monster: Monster, task: Task) -> None:
    wound, turn = _wound_of(ctx, monster), ctx.state.turn
    if not wound.loss or is_ignored(monster, wound.loss) or monster.seat in turn.shielded:
        return
    for held, effect in monster.powers("shield")[:1]:
        text = f"Use {held.acts_as} to save {wound.loss} health?"
        options = {"yes": f"Pay {effect.price} energy", NO: "No"}
        if monster.energy >= effect.price and ctx.ask(task, text, "KT-C5", options) != NO:
            ctx.pay(monster, effect.price, held.name)
            turn.shielded += (monster.seat,)


def _absorb(ctx: StepContext, monster: Monster, task: Task) -> None:
    wound, shielded = _wound_of(ctx, monster), ctx.state.turn.shielded
    for held, effect in monster.powers("hide"):
        if wound.loss and not is_ignored(monster, wound.loss) and monster.seat not in shielded:
            faces = roll_faces(ctx.step.dice, f"{monster.name}’s {held.acts_as}", wound.loss)
            saved = faces.count(effect.face)
            wound.loss -= saved
            ctx.log_effect("defend", monster, f"saves {saved} health", f"{held.name}: {in_words(faces)}")
    if is_ignored(monster, wound.loss):
        wound.loss = 0
        ctx.log_effect("unharmed", monster, "is unhurt", monster.powers("ignore")[0][0].name, "KT-C5")


def _rescue(ctx: StepContext, monster: Monster, task: Task) -> None:
    wound = _wound_of(ctx, monster)
    missing = wound.loss - monster.health + 1
    if missing <= 0 or monster.seat in ctx.state.turn.shielded:
        return
    for held, effect in [pair for pair in monster.effects("any_time") if pair[1].do == "heal"][:1]:
        each = effect.n + monster.total("more_health")
        uses = -(-missing // each)
        price = uses * effect.price
        text, options = f"Survive with {held.acts_as}?", {"yes": f"Pay {price} energy", NO: "No"}
        if monster.energy >= price and ctx.ask(task, text, "KT-R18", options) != NO:
            ctx.pay(monster, price, held.name)
            wound.healed = uses * each
            ctx.log_effect("heal", monster, f"+{wound.healed} health", held.name)


def _apply_wounds(ctx: StepContext, source: Monster, task: Task) -> None:
    """Applies the wounds that are left. `task.n` is 1 for Poison, which no monster is credited with."""
    state, yields = ctx.state, []
    wounds, state.wounds = state.wounds, []
    for wound in wounds:
        victim = state.monsters[wound.who]
        if victim.is_out:
            continue
        if wound.loss and victim.seat in state.turn.shielded:
            wound.loss = 0
            ctx.log_effect("unharmed", victim, "cannot be hurt this turn", "", "KT-C5")
        if wound.loss:
            state.turn.has_hurt |= source is state.active and not task.n
            _lose_health(ctx, source, victim, wound, "Poison" if task.n else task.card)
        if wound.flees or (wound.is_attack and wound.loss and not wound.has_chosen):
            yields.append(Task("yield", victim.seat, picks=("yield",) * wound.flees))
    ctx.queue_first(Task("falls", state.turn.who), *yields)


def _lose_health(ctx: StepContext, source: Monster, victim: Monster, wound: Wound, cause: str | None) -> None:
    victim.health = max(0, victim.health + wound.healed - wound.loss)
    if wound.is_attack:
        ctx.log_effect("damage", victim, f"−{wound.loss} health", "", "KT-12")
    else:
        ctx.log_effect("damage", victim, f"−{wound.loss} health", cause or "", CARD_RULE)
    if wound.is_attack and victim.health + victim.total("rebirth"):
        poison, shrink = source.total("poison"), source.total("shrink")
        victim.poison, victim.shrink = victim.poison + poison, victim.shrink + shrink
        for name, tokens in (("Poison", poison), ("Shrink", shrink)):
            if tokens:
                ctx.log_effect("tokens", victim, f"+{tokens} {name}", "", "KT-C4")
    if wound.loss >= HEAVY_LOSS and victim.health + victim.total("rebirth"):
        card_effects.trigger_cards(ctx, victim, "heavy_loss")


def settle_knock_outs(ctx: StepContext) -> None:
    """Eliminates or revives every monster that has no health left."""
    state = ctx.state
    fallen = [(monster, monster.powers("rebirth")) for monster in state.living if not monster.health]
    for _ in fallen:
        for monster in state.living:
            if monster.health:
                card_effects.trigger_cards(ctx, monster, "any_fall")
    for monster, rebirths in fallen:
        monster.place = "outside"
        if not rebirths:
            ctx.step.chore(f"{monster.name} is out.", "KT-15")
        while monster.cards:
            card_effects.discard(ctx, monster, monster.cards[0])
    for monster, rebirths in fallen:
        if rebirths:
            monster.health, monster.points = rebirths[0][1].n, 0
            ctx.step.chore(f"{monster.name} starts afresh outside Tokyo ({rebirths[0][0].acts_as}).", "KT-C6")
        else:
            monster.is_out, monster.energy, monster.poison, monster.shrink = True, 0, 0, 0
    if any(not monster.health for monster in state.living):
        settle_knock_outs(ctx)
    tokyo.close_the_bay(ctx)


TASKS: TaskHandlers = {
    "hurt": _hurt,
    "dodge": _dodge,
    "shield": _shield,
    "absorb": _absorb,
    "rescue": _rescue,
    "land": _apply_wounds,
    "falls": lambda ctx, monster, task: settle_knock_outs(ctx),
}
