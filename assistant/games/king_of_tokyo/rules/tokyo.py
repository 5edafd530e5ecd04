"""KT-16 to KT-21, KT-29: entering, holding and leaving Tokyo."""

from assistant.games.king_of_tokyo.rules.state import PLACE_NAMES, Monster, Place, Task, TaskKind, Trap
from assistant.games.king_of_tokyo.rules.step_context import Handler, Play

YIELD_OPTIONS = {"stay": "Stay", "yield": "Yield"}


def reward(play: Play, monster: Monster, points: int, cause: str, rule: str) -> None:
    if play.state.rules.two_player_energy and len(play.state.monsters) == 2:
        play.energize(monster, 1, cause, "KT-36")
    else:
        play.score(monster, points, cause, rule)


def move(play: Play, monster: Monster, place: Place, rule: str) -> None:
    was_outside, monster.place = not monster.is_in_tokyo, place
    if place == "outside":
        play.step.chore(f"{monster.name} leaves Tokyo.", rule)
        return
    play.step.chore(f"{monster.name} {'enters' if was_outside else 'moves to'} {PLACE_NAMES[place]}.", rule)
    if was_outside:
        reward(play, monster, 1, "entering Tokyo", "KT-20")


def seize(play: Play, monster: Monster) -> None:
    for rival in play.state.rivals(monster):
        if rival.is_in_tokyo:
            move(play, rival, "outside", "KT-R15")
    if monster.place != "city":
        move(play, monster, "city", "KT-R15")


def close_the_bay(play: Play) -> None:
    if not play.state.is_bay_open and (monster := play.state.at("bay")):
        play.step.chore("The Bay closes.", "KT-29")
        move(play, monster, "outside" if play.state.at("city") else "city", "KT-29")


def _yield(play: Play, monster: Monster, task: Task) -> None:
    """Asks the monster to stay or yield, unless `task.picks` holds an answer given before the attack."""
    if not monster.is_in_tokyo:
        return
    answer = task.picks[0] if task.picks else play.choice(task, "Stay or yield?", "KT-16", YIELD_OPTIONS)
    play.step.log(answer, f"{monster.name} {answer}s.", "KT-16", monster.id)
    if answer == "yield":
        traps = (
            Trap(monster.place, monster.seat, held.acts_as, trap.n) for held, trap in monster.powers("trap")
        )
        play.state.turn.traps += tuple(traps)
        move(play, monster, "outside", "KT-16")


def _take(play: Play, monster: Monster, place: Place, rule: str) -> None:
    move(play, monster, place, rule)
    traps = [trap for trap in play.state.turn.traps if trap.place == place]
    play.first(*(Task("hurt", trap.who, trap.loss, trap.card, (monster.seat,)) for trap in traps))


def _enter(play: Play, monster: Monster, task: Task) -> None:
    state = play.state
    if state.rules.bay_slides and not state.at("city") and (slider := state.at("bay")):
        _take(play, slider, "city", "KT-R8")
    if monster.is_in_tokyo or (state.rules.entry == "needs_attack" and not state.turn.attacks):
        return
    if not state.at("city"):
        _take(play, monster, "city", "KT-R8" if state.at("bay") else "KT-17")
    elif state.is_bay_open and not state.at("bay"):
        _take(play, monster, "bay", "KT-18")


TASKS: dict[TaskKind, Handler] = {"yield": _yield, "enter": _enter}
