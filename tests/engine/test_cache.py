from assistant.engine.cache import MAX_CACHED, cache_per_state


def counting():
    asked = []

    @cache_per_state
    def total(state, extra):
        asked.append(extra)
        return sum(state) + extra

    return total, asked


def test_answers_are_kept_until_another_state_is_asked_about():
    (total, asked), one, other = counting(), [1, 2], [10]
    assert [total(one, 1), total(one, 2), total(one, 1), total(other, 1), total(one, 1)] == [4, 5, 4, 11, 4]
    assert asked == [1, 2, 1, 1]


def test_only_so_many_answers_are_kept():
    (total, asked), state = counting(), [1]
    for extra in (*range(MAX_CACHED + 1), 0):
        total(state, extra)
    assert asked.count(0) == 2
