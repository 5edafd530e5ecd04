"""Registers the web pages of Ogre with the application."""

from assistant.games.ogre.ui import (
    catch_up_page,
    photo,
    print_page,
    put_back_page,
    report_page,
    rules_page,
    score_view,
    scoreboard_page,
    silhouettes,
)
from assistant.games.ogre.ui.calculator import page as calculator
from assistant.games.ogre.ui.editor import routes as table_editor
from assistant.games.ogre.ui.forecast import pages as forecast
from assistant.games.ogre.ui.library import (
    collection_page,
    field_labels,
    house_rules_page,
    monster_editor,
    sections,
    unit_editor,
)
from assistant.games.ogre.ui.new_game import builder, quick_start, solo
from assistant.games.ogre.ui.play import path_cost
from assistant.games.ogre.ui.play import routes as play
from assistant.web.game_interface import GamePages

_GAME_PAGES = (play, path_cost, photo, print_page, report_page, put_back_page, catch_up_page, scoreboard_page)
_NEW_GAME_PAGES = (builder, quick_start, solo)
_OTHER_PAGES = (
    calculator,
    forecast,
    table_editor,
    monster_editor,
    unit_editor,
    collection_page,
    house_rules_page,
)
_TEMPLATE_HELPERS = (silhouettes, score_view)
PAGES = GamePages(
    play=play.CONTROLLER,
    rule_texts=rules_page.with_tables,
    set_up=builder.set_up,
    quick_start=quick_start.play,
    house_rules=house_rules_page.game_rules_page,
    editor="/tables",
    new_scenario="New table",
    scenario_labeller=field_labels.table_labels,
    sections=sections.SECTIONS,
    blueprints=[
        module.blueprint for module in (*_NEW_GAME_PAGES, *_GAME_PAGES, *_OTHER_PAGES, *_TEMPLATE_HELPERS)
    ],
)
