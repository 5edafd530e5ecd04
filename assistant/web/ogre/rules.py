"""The rules as implemented, each clause with its standing."""

from flask import Blueprint, render_template

from assistant.engine.rule_text import STANDING_NAMES
from assistant.games.ogre.rule_tables import rule_tables
from assistant.games.ogre.rule_text import rule_texts
from assistant.games.ogre.rulebook import standard_rulebook
from assistant.games.ogre.scenario import OgreScenario
from assistant.web.context import tables

blueprint = Blueprint("ogre_rules", __name__)
blueprint.add_app_template_global(rule_texts)
blueprint.add_app_template_filter(STANDING_NAMES.__getitem__, "standing_name")


@blueprint.get("/rules")
def page() -> str:
    victory = OgreScenario.model_validate(tables().scenario("tokyo")).victory
    return render_template("ogre/rules.html", tables=rule_tables(standard_rulebook(), victory))
