"""KT-16 to KT-21, KT-29: entering, holding and leaving Tokyo."""

from assistant.games.king_of_tokyo.rules.state import PLACE_NAMES, Monster, Place, Task, Trap
from assistant.games.king_of_tokyo.rules.step_context import StepContext, TaskHandlers

YIELD_OPTIONS = {"stay": "Stay", "yield": "Yield"}


def reward(ctx: StepContext, monster: Monster, points: int, cause: str, rule: str) -> None:
    if ctx.state.rules.two_player_energy and len(ctx.state.monsters) == 2:
        ctx.gain_energy(monster, 1, cause, "KT-36")
    else:
        ctx.score(monster, points, cause, rule)


def move(ctx: StepContext, monster: Monster, place: Place, rule: str) -> None:
    was_outside, monster.place = not monster.is_in_tokyo, place
    if place == "outside":
        ctx.step.chore(f"{monster.name} leaves Tokyo.", rule)
        return
    ctx.step.chore(f"{monster.name} {'enters' if was_outside else 'moves to'} {PLACE_NAMES[place]}.", rule)
    if was_outside:
        reward(ctx, monster, 1, "entering Tokyo", "KT-20")


def seize(ctx: StepContext, monster: Monster) -> None:
    for rival in ctx.state.rivals(monster):
        if rival.is_in_tokyo:
            move(ctx, rival, "outside", "KT-R15")
    if monster.place != "city":
        move(ctx, monster, "city", "KT-R15")


def close_the_bay(ctx: StepContext) -> None:
    if not ctx.state.is_bay_open and (monster := ctx.state.at("bay")):
        ctx.step.chore("The Bay closes.", "KT-29")
        move(ctx, monster, "outside" if ctx.state.at("city") else "city", "KT-29")


def _yield(ctx: StepContext, monster: Monster, task: Task) -> None:
    """Asks the monster to stay or yield, unless `task.picks` holds an answer given before the attack."""
    if not monster.is_in_tokyo:
        return
    answer = task.picks[0] if task.picks else ctx.ask(task, "Stay or yield?", "KT-16", YIELD_OPTIONS)
    ctx.step.log(answer, f"{monster.name} {answer}s.", "KT-16", monster.id)
    if answer == "yield":
        traps = (
            Trap(monster.place, monster.seat, held.acts_as, trap.n) for held, trap in monster.powers("trap")
        )
        ctx.state.turn.traps += tuple(traps)
        move(ctx, monster, "outside", "KT-16")


def _occupy(ctx: StepContext, monster: Monster, place: Place, rule: str) -> None:
    move(ctx, monster, place, rule)
    traps = [trap for trap in ctx.state.turn.traps if trap.place == place]
    ctx.queue_first(*(Task("hurt", trap.who, trap.loss, trap.card, (monster.seat,)) for trap in traps))


def _enter(ctx: StepContext, monster: Monster, task: Task) -> None:
    state = ctx.state
    if state.rules.bay_slides and not state.at("city") and (slider := state.at("bay")):
        _occupy(ctx, slider, "city", "KT-R8")
    if monster.is_in_tokyo or (state.rules.entry == "needs_attack" and not state.turn.attacks):
        return
    if not state.at("city"):
        _occupy(ctx, monster, "city", "KT-R8" if state.at("bay") else "KT-17")
    elif state.is_bay_open and not state.at("bay"):
        _occupy(ctx, monster, "bay", "KT-18")


TASKS: TaskHandlers = {"yield": _yield, "enter": _enter}
