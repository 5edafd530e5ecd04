"""The pages of Ogre."""

from flask import Blueprint

from assistant.web.ogre import (
    builder,
    calculator,
    catch_up,
    forecast,
    library,
    path_cost,
    photo,
    play,
    printing,
    put_back,
    report,
    rules,
    solo,
    table_editor,
)

blueprints: list[Blueprint] = [
    play.blueprint,
    builder.blueprint,
    calculator.blueprint,
    rules.blueprint,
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
