"""What a gesture comes to."""

from dataclasses import dataclass

from assistant.table import Snapshot
from assistant.web.ogre.draft import Draft


@dataclass(frozen=True, slots=True)
class Reply:
    """With `carries_on`, the page asks the tablet to play on."""

    snapshot: Snapshot
    draft: Draft
    notice: str | None = None
    carries_on: bool = False
