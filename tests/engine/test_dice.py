from collections import Counter

import pytest

from assistant.engine.dice import Dice, NeedsDice, Roll, SeededDice
from assistant.engine.objections import Refusal

A, B, C = Roll("a"), Roll("b"), Roll("c")


def test_entered_dice_come_first_and_the_roller_fills_the_rest():
    dice = Dice([5, None], roller=lambda: 2)
    assert dice.roll_all([A, B, Roll("sum", 3)]) == dice.used == [5, 2, 6]


def test_running_out_asks_for_what_is_left_of_the_checklist():
    dice = Dice([1, None, 4])
    dice.roll(Roll("earlier"))
    with pytest.raises(NeedsDice, match="a, and 1 more") as question:
        dice.roll_all([A, B, C])
    assert (question.value.start, question.value.answers) == (1, (None, 4, None))
    assert (question.value.batch, question.value.rolls) == ((A, B, C), (A, C))


@pytest.mark.parametrize(("count", "total"), [(1, 0), (1, 7), (3, 2), (3, 19)])
def test_a_total_that_the_dice_cannot_show_is_refused(count, total):
    with pytest.raises(Refusal, match=f"cannot be {total}"):
        Dice([total]).roll(Roll("sum", count))


def test_dice_that_no_roll_asked_for_are_refused():
    dice = Dice([1, 2])
    dice.roll(A)
    with pytest.raises(Refusal, match="takes 1 of the 2"):
        dice.refuse_leftovers()


def test_a_series_may_stop_early_without_rolling_the_rest():
    seeded = SeededDice(b"seed", 0)
    dice = Dice([6, None, 3], seeded)
    assert next(dice.series([A, B, C])) == 6
    dice.refuse_leftovers()
    assert (dice.used, seeded.made) == ([6], 0)


def test_the_nth_seeded_die_depends_only_on_the_seed_and_n():
    def faces(seed, made, count):
        seeded = SeededDice(seed, made)
        return [seeded() for _ in range(count)]

    assert faces(b"seed", 0, 40)[25:] == faces(b"seed", 25, 15)
    assert faces(b"seed", 0, 40) != faces(b"other", 0, 40)


def test_seeded_dice_are_fair():
    seeded = SeededDice(b"seed", 0)
    counts = Counter(seeded() for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 10_000) < 400 for count in counts.values())
