"""The pages on which players copy a kind of unit or design an Ogre (OB-25, OB-26)."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from assistant.engine.models import raise_if_faults
from assistant.engine.objections import Refusal
from assistant.engine.text import say
from assistant.games.ogre.file_kinds import RULE_SETS, UNITS, RuleSet, check_unit
from assistant.games.ogre.rules.name_lookup import find_id
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.own_kinds import names_from, ogre_ram_dice
from assistant.games.ogre.rules.rulebook.stats import UnitKind, standard_rulebook
from assistant.games.ogre.rules.rulebook.suggested_prices import price_rule, suggested_price
from assistant.games.ogre.ui.library.field_labels import unit_labels
from assistant.games.ogre.ui.library.kind_lists import describe_kind, in_groups
from assistant.games.ogre.ui.library.rulebook_form import RulebookForm, RulebookRow
from assistant.storage.library.library import NoSuchLibraryItem
from assistant.web.context import service
from assistant.web.library.page import is_players_own, library_item, redirect_after_save
from assistant.web.library.save_conflicts import EditConflict, form_base_version, save_form

blueprint = Blueprint("ogre_unit_editor", __name__)
blueprint.add_app_template_global(describe_kind)

_PLACE = ("units", "own")
_UNIT_FIGURES = ("attack", "range", "defence", "move", "second_move", "moves_as", "size", "points")
_OGRE_FIGURES = ("weapons", "stored", "treads", "size", "move", "points")
_MORE_OGRE_FIGURES = ("detects_mines", "score", "is_for_sale", "word", "prefix")


def _kinds_to_copy() -> dict[str, UnitKind]:
    """Gives the kinds of the game or the rule set that the address names, or else the library's."""
    if game_id := request.args.get("game"):
        game = service().open(game_id)
        return dict(game.state.rules.units) if game.game.id == "ogre" else {}
    if set_id := request.args.get("rules"):
        return library_item(RULE_SETS, set_id, RuleSet).rulebook.units
    return service().library.all(UNITS, UnitKind)


class _UnitForm(RulebookForm):
    """The form for one kind. A short name or label that is left empty follows from the name."""

    def __init__(self, unit_id: str) -> None:
        self.others = {
            key: kind for key, kind in service().library.all(UNITS, UnitKind).items() if key != unit_id
        }
        self.others |= standard_rulebook().units
        self.opened = form_base_version(UnitKind, UNITS) or self._first_version(unit_id)
        self.original = standard_rulebook().units.get(self.opened.like or "", self.opened)
        figures = self.opened.model_dump(mode="json")
        figures |= {
            key: "" for key, usual in self._names_from(self.opened.name).items() if figures[key] == usual
        }
        rules = rules_as_dict(standard_rulebook()) | {"units": {"own": figures}}
        super().__init__(rules, rules, _PLACE)
        self.by_key = {str(row.setting.place[2]): row for row in self.rows}
        self.has_stealth = self._posted.get("stealth", str(self.opened.die_penalty > 0).lower()) == "true"

    def _first_version(self, unit_id: str) -> UnitKind:
        """Gives the kind to edit. A shipped one, or one that `from` names, opens as a copy."""
        if is_players_own(UNITS, unit_id):
            return library_item(UNITS, unit_id, UnitKind)
        source = request.args.get("from", "") if unit_id == "new" else unit_id
        if (kind := _kinds_to_copy().get(source)) is None:
            raise NoSuchLibraryItem
        self.original, name = standard_rulebook().units[kind.like or source], f"My {kind.name}"[:80]
        return kind.model_copy(update={"name": name, "like": kind.like or source, **self._names_from(name)})

    def _names_from(self, name: str) -> dict[str, str]:
        return names_from(name, dict(self.original), {kind.prefix for kind in self.others.values()})

    @property
    def faults(self) -> list[str]:
        """Names each fault by its field alone, since the kind's stored name may just have been changed."""
        in_rows = [say("{}: {}", row.setting.label, fault) for row in self.rows for fault in row.faults]
        return in_rows + self.other_faults

    @property
    def main_rows(self) -> list[RulebookRow]:
        return [self.by_key[key] for key in (_OGRE_FIGURES if self.opened.is_ogre else _UNIT_FIGURES)]

    @property
    def more_rows(self) -> list[RulebookRow]:
        if self.opened.is_ogre:
            return [self.by_key[key] for key in _MORE_OGRE_FIGURES]
        elsewhere = (*_UNIT_FIGURES, "name", "picture", "treads")
        return [row for key, row in self.by_key.items() if key not in elsewhere]

    @property
    def hidden_fields(self) -> list[str]:
        """Names the fields for weapons that are not an Ogre's, which the designer leaves out."""
        return [
            f"units.own.weapons.{key}" for key, part in standard_rulebook().parts.items() if not part.defence
        ]

    @property
    def pictures(self) -> dict[str, str]:
        """Names the silhouettes on offer, which are those of Ogres only for an Ogre."""
        return {
            key: kind.name
            for key, kind in standard_rulebook().units.items()
            if kind.is_ogre == self.opened.is_ogre or key in (self.opened.like, self.opened.picture)
        }

    def kind(self) -> UnitKind | None:
        """Gives the kind that is in the form, or shows its faults and gives None."""
        figures: dict[str, Any] = self.entered()
        figures |= {key: figures[key] or usual for key, usual in self._names_from(figures["name"]).items()}
        if self.opened.is_ogre and isinstance(size := figures["size"], int) and size != self.opened.size:
            figures |= ogre_ram_dice(size)
        if self.has_stealth != (self.opened.die_penalty > 0):
            figures |= {"die_penalty": int(self.has_stealth), "fires_alone": self.has_stealth}
        try:
            kind = check_unit(figures)
            self._require_sense(kind)
        except ValidationError as error:
            self.show_faults(error, UnitKind)
            return None
        return kind

    def _require_sense(self, kind: UnitKind) -> None:
        if self.opened.is_ogre and not kind.is_ogre:
            raise_if_faults([(("treads",), "an Ogre needs at least one")])
        if find_id(kind.name, {other.name: other.name for other in self.others.values()}):
            raise_if_faults([(("name",), "another kind of unit has this name")])


@blueprint.get("/units")
def all_kinds() -> str:
    groups = in_groups(service().library.all(UNITS, UnitKind))
    return render_template("ogre/library/all_kinds.html", groups=groups)


@blueprint.route("/units/<unit_id>", methods=["GET", "POST"])
def page(unit_id: str) -> ResponseReturnValue:
    if request.method == "GET" and unit_id == "new" and not request.args:
        return all_kinds()
    form, clash = _UnitForm(unit_id), None
    kind = form.kind()
    if request.method == "POST" and kind:
        try:
            return redirect_after_save(
                UNITS, save_form(UNITS, unit_id, form.opened, kind, unit_labels, check_unit)
            )
        except EditConflict as conflict:
            clash = conflict
        except Refusal as refusal:
            form.other_faults.append(refusal.message)
    html = render_template(
        "ogre/library/unit_editor.html", unit_id=unit_id, clash=clash, **_summary(form, kind)
    )
    return html, 422 if request.method == "POST" else 200


@blueprint.post("/units/<unit_id>/sheet")
def sheet(unit_id: str) -> str:
    """Renders the summary and the price of the kind as it is typed so far, for the page's script to show."""
    form = _UnitForm(unit_id)
    return render_template("ogre/library/unit_summary.html", **_summary(form, form.kind()))


def _summary(form: _UnitForm, kind: UnitKind | None) -> dict[str, object]:
    return {
        "form": form,
        "kind": kind,
        "price": kind and suggested_price(kind),
        "rule": kind and price_rule(kind),
    }
