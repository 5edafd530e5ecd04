"""Saves an item that another device may have changed since the editor opened it.

The editor sends back the version that it opened. Changes to different parts are merged. If both changed
the same part, nothing is saved until the player has seen both and made a choice.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, count
from typing import Any, TypeVar

from flask import request
from pydantic import ValidationError

from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel, fault_messages
from assistant.engine.objections import Refusal
from assistant.engine.schema_lookup import schemas_at
from assistant.session import refuse_if_invalid
from assistant.storage.library.merge import ThreeWayMerge, differences
from assistant.storage.toml_files.errors import summarize_faults
from assistant.web.context import service
from assistant.web.library.describe_changes import DiffLine, FieldLabeller, diff_lines, json_data
from assistant.web.library.unsaved_work import resumed_work

ValueT = TypeVar("ValueT", bound=FrozenModel)

COPY = "copy"


class EditConflict(Refusal):
    """Raised when two devices changed the same field. In each of the `lines`, this player's value is first.

    The player answers with a choice of `mine:VERSION`, `theirs:VERSION` or `copy`. With a `reason`, the
    versions cannot be merged at all, and the choice is of one whole version.
    """

    def __init__(self, lines: list[DiffLine], version: str, reason: str = "") -> None:
        super().__init__("clash", "Not saved yet: another device has changed this since you opened it.")
        self.lines, self.version, self.reason = lines, version, reason


def version_of(item: FrozenModel) -> str:
    return hashlib.sha256(item.model_dump_json().encode()).hexdigest()[:16]


def form_base_version(model: type[ValueT], folder: str) -> ValueT | None:
    """Returns the version that a form was first opened with, if the form is being posted or resumed."""
    work = resumed_work(folder)
    text = request.form.get("opened") or (work and work[1].get("opened"))
    if not isinstance(text, str) or not text:
        return None
    with refuse_if_invalid("bad_request"):
        return model.model_validate_json(text)


def merge_edits(
    opened: ValueT | None,
    mine: ValueT,
    theirs: ValueT,
    choice: str,
    labeller: FieldLabeller,
    read: Callable[[Any], ValueT] | None = None,
    write: Callable[[ValueT], Any] = json_data,
) -> ValueT:
    """Merges two sets of changes to `opened`, which is None if it is not known. Raises EditConflict.

    `choice` is the player's answer to an earlier EditConflict. It is ignored if `theirs` has changed since.
    `write` lays a version out as the data that is merged, and `read` turns the result back.
    """
    if theirs in (opened, mine):
        return mine
    version = version_of(theirs)
    chosen = {f"mine:{version}": mine, f"theirs:{version}": theirs}.get(choice)
    reason = "The two were made from different versions."
    if opened is not None:
        first, second = (theirs, mine) if chosen is theirs else (mine, theirs)
        merge = ThreeWayMerge(write(opened), write(first), write(second))
        try:
            merged = (read or type(mine).model_validate)(merge.result)
        except ValidationError as error:
            fault = summarize_faults(fault_messages(error)[:1])
            reason = "The two sets of changes do not fit together. " + fault
        else:
            if merge.clashes and chosen is None:
                raise EditConflict(diff_lines(merge.clashes, json_data(opened), labeller), version)
            return merged
    if chosen is None:
        lines = diff_lines(differences(write(mine), write(theirs)), json_data(mine), labeller)
        raise EditConflict(lines, version, reason)
    return chosen


def save_edited(
    folder: str, item_id: str | None, mine: ValueT, reconcile: Callable[[ValueT], ValueT], choice: str
) -> tuple[str, ValueT]:
    """Saves an edited item, which `reconcile` merges with the stored one, and returns its id and value.

    An item that is shipped, or is no longer there, is saved as a new one. Raises Refusal.
    """
    library = service().library
    with library.write_lock():
        is_own = item_id and not library.is_shipped(folder, item_id)
        theirs = library.all(folder, type(mine)).get(item_id or "") if is_own else None
        if theirs is None or item_id is None:
            return library.save(folder, mine, name_of(mine)), mine
        if choice == COPY:
            copy = _copy_after_a_clash(mine, item_id, library.all(folder, type(mine)))
            return library.save(folder, copy, name_of(copy)), copy
        item = reconcile(theirs)
        if choice.startswith("theirs:"):
            library.save_as_version(folder, item_id, mine)
        return library.save(folder, item, name_of(item), item_id), item


def save_form(
    folder: str,
    item_id: str,
    opened: ValueT | None,
    mine: ValueT,
    labeller: FieldLabeller,
    read: Callable[[Any], ValueT] | None = None,
) -> str:
    """Saves what a form sent, and gives its id. Raises Refusal, which may be an EditConflict."""
    choice = request.form.get("choice", "")
    reconcile = partial(merge_edits, opened, mine, choice=choice, labeller=labeller, read=read)
    return save_edited(folder, item_id, mine, reconcile, choice)[0]


def name_of(item: FrozenModel) -> str:
    return str(getattr(item, _name_key(item)))


def _name_key(item: FrozenModel) -> str:
    return "title" if isinstance(item, Scenario) else "name"


def as_a_copy(folder: str, item: ValueT) -> ValueT:
    """Names an item "X (copy)", "X (copy 2)" or the like, so that nothing in its folder has its name."""
    others = service().library.all(folder, type(item)).values()
    return next(copy for copy in _numbered_copies(item) if _has_own_name(copy, others))


def _copy_after_a_clash(mine: ValueT, item_id: str, stored: dict[str, ValueT]) -> ValueT:
    """Gives an item a name of its own. A request that is sent again gets the copy that it made before."""
    return next(
        copy
        for copy in chain([mine], _numbered_copies(mine))
        if _has_own_name(copy, (other for key, other in stored.items() if key == item_id or other != copy))
    )


def _has_own_name(item: FrozenModel, others: Iterable[FrozenModel]) -> bool:
    return all(name_of(other).casefold() != name_of(item).casefold() for other in others)


def _numbered_copies(item: ValueT) -> Iterator[ValueT]:
    key, stem = _name_key(item), re.sub(r" \(copy( \d+)?\)$", "", name_of(item))
    longest = schemas_at(type(item), (key,))[0]["maxLength"]
    for number in count(1):
        ending = f" (copy {number})" if number > 1 else " (copy)"
        yield item.model_copy(update={key: stem[: longest - len(ending)].rstrip() + ending})
