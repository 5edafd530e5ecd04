"""A stored game's record, with its states still packed for a worker to read."""

from assistant.games.ogre.report.record import Record, steps_to_read
from assistant.table import Tables


def record_of(tables: Tables, game_id: str) -> Record:
    snapshot, steps, states = tables.review(
        game_id, lambda now, steps: steps_to_read(steps, now.game.describe(now.state))
    )
    return Record(snapshot.name, snapshot.revision, steps, snapshot.game.describe(snapshot.state), states)
