"""The pages of Ogre."""

from flask import Blueprint

from assistant.web.ogre import (
    builder,
    calculator,
    catch_up,
    forecast,
    house_rules_page,
    library,
    path_cost,
    photo,
    play,
    printing,
    put_back,
    report,
    rules,
    shelves,
    solo,
    table_editor,
    wording,
)
from assistant.web.ogre.table_monsters import uses_edited_monster
from assistant.web.views import Views

_BLUEPRINTS: list[Blueprint] = [
    play.blueprint,
    builder.blueprint,
    calculator.blueprint,
    path_cost.blueprint,
    library.blueprint,
    table_editor.blueprint,
    photo.blueprint,
    printing.blueprint,
    report.blueprint,
    put_back.blueprint,
    catch_up.blueprint,
    solo.blueprint,
    forecast.blueprint,
]
VIEWS = Views(
    tagline="Ogre miniatures against the monster. The tablet keeps the books.",
    page=play.FRAME.page,
    touch=play.FRAME.touch,
    rule_texts=rules.with_tables,
    set_up=builder.set_up,
    needs_set_up=uses_edited_monster,
    house_rules=house_rules_page.of_a_game,
    editor="/tables",
    new_scenario="New table",
    scenario_wording=wording.TABLE,
    sections=shelves.SECTIONS,
    leading=builder.FIRST,
    picture="skyline.svg",
    blueprints=_BLUEPRINTS,
)
