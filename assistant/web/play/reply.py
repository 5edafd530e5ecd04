"""What a gesture comes to."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from assistant.session import Snapshot
from assistant.web.play.draft import BaseDraft

DraftT = TypeVar("DraftT", bound=BaseDraft)


@dataclass(frozen=True, slots=True)
class GestureReply(Generic[DraftT]):
    """With `carries_on`, the page asks the tablet to play on."""

    snapshot: Snapshot
    draft: DraftT
    notice: str | None = None
    carries_on: bool = False
