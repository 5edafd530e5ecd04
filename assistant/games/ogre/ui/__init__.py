"""The pages of Ogre."""

from assistant.games.ogre.ui import (
    calculator,
    catch_up,
    forecast,
    photo,
    printing,
    put_back,
    report,
    rules_page,
)
from assistant.games.ogre.ui.editor import routes as table_editor
from assistant.games.ogre.ui.library import field_labels, house_rules_page, routes, sections
from assistant.games.ogre.ui.new_game import builder, solo
from assistant.games.ogre.ui.new_game.scenario_monsters import uses_edited_monster
from assistant.games.ogre.ui.play import path_cost
from assistant.games.ogre.ui.play import routes as play
from assistant.web.game_pages import GamePages

_WITH_ROUTES = (play, builder, calculator, path_cost, routes, table_editor, photo, printing, report)
PAGES = GamePages(
    play=play.CONTROLLER,
    rule_texts=rules_page.with_tables,
    set_up=builder.set_up,
    needs_set_up=uses_edited_monster,
    house_rules=house_rules_page.game_rules_page,
    editor="/tables",
    new_scenario="New table",
    scenario_wording=field_labels.table_labels,
    sections=sections.SECTIONS,
    blueprints=[module.blueprint for module in (*_WITH_ROUTES, put_back, catch_up, solo, forecast)],
)
