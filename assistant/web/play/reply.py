"""The result of handling a tap or a drag on the play screen."""

from dataclasses import dataclass
from typing import Generic

from assistant.session import Snapshot
from assistant.web.play.draft import DraftT


@dataclass(frozen=True, slots=True)
class GestureReply(Generic[DraftT]):
    """The game and the device's draft after a gesture, and any notice to show.

    With `carries_on`, the bots have more to play, and the page sends another request at once.
    """

    snapshot: Snapshot
    draft: DraftT
    notice: str | None = None
    carries_on: bool = False
