"""The OpenAPI document is valid and complete, and the reference has all that is in it."""

import json
import re

import pytest
import schemathesis

from assistant.games import GAMES
from assistant.web.api.codes import shared_errors, shared_refusals
from tests.conftest import every_route
from tests.fuzz.contract import DOCUMENT, SCHEMAS, resolve_ref
from tests.manual import pages
from tests.manual.pages import section, text_of

# These codes come from the table editor, advice, reports, photos and renaming, which the API does not reach.
PAGE_ONLY_CODES = {"nothing_drawn", "bad_goal", "bad_step", "has_secrets", "too_many_photos", "bad_name"}


def codes_given_to(callee, *folders):
    return pages.codes_given_to(callee, *folders) - PAGE_ONLY_CODES


def words_in(schema):
    """Collects every field and choice, except the house rules, which have pages of their own."""
    if isinstance(schema, list):
        return set().union(*map(words_in, schema))
    if not isinstance(schema, dict) or schema.get("$ref", "").endswith("HouseRules"):
        return set()
    schema = resolve_ref(schema)
    fields = schema.get("properties", {})
    inner = [*fields.values(), *(schema.get(key) for key in ("items", "anyOf", "additionalProperties"))]
    return {*fields, *schema.get("enum", ())} | words_in(inner)


def test_the_document_is_served_and_is_openapi(client):
    served = client.get("/api/openapi.json").json
    assert served == DOCUMENT
    schemathesis.openapi.from_dict(served).validate()
    assert set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(served))) == SCHEMAS.keys()
    assert not re.search(r'"(ge|le|gt|lt)": |"minLength": \d+, "type": "array"', json.dumps(served))
    with pytest.raises(Exception, match="info"):
        schemathesis.openapi.from_dict({**served, "info": {}}).validate()


def test_the_document_and_the_page_have_every_route(app):
    routes = {
        (method, rule.rule.replace("<game_id>", "ID"))
        for rule in every_route(app)
        if rule.rule.startswith("/api/")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes == set(re.findall(r"`(GET|POST) (\S+)`", section("reference/api.md", "Routes")))
    assert routes == {
        (method.upper(), path.replace("{game_id}", "ID"))
        for path, item in DOCUMENT["paths"].items()
        for method in item.keys() - {"parameters"}
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_names_every_field_and_choice_of_its_state_and_commands(game):
    name = game.replace("_", "-")
    page = text_of(f"reference/{name}-api.md")
    if game == "battle_kaiju":
        page += section("reference/files.md", "Kaiju card for Battle Kaiju")
    named = set(re.findall(r"[`.]([\w-]+)`", page))
    assert words_in(SCHEMAS[f"{game}.State"]) - named == set()
    if game != "king_of_tokyo":  # Its cards are on its rules page.
        assert words_in(SCHEMAS[f"{game}.Command"]) - named - {"type"} == set()


def test_every_code_that_is_raised_without_being_declared_is_a_listed_shared_one():
    rules = [f"games/{game}/rules" for game in GAMES]
    assert codes_given_to("(?:Objection|Refusal)", *rules) <= {*shared_refusals()}
    raised = codes_given_to("(?:Refusal|refuse_if_invalid)", "engine", "session", "web/api")
    assert raised <= {*shared_refusals()}


def test_each_shared_error_has_its_documented_status():
    assert [(error.status, error.code) for error in shared_errors()] == [
        (400, "bad_request"),
        (401, "unauthorized"),
        (403, "wrong_origin"),
        (404, "not_found"),
        (404, "unknown_game"),
        (405, "wrong_method"),
        (409, "stale"),
        (413, "too_large"),
        (422, "needs_dice"),
        (422, "objection"),
        (429, "too_many_keys"),
        (500, "internal_error"),
        (503, "damaged_database"),
        (503, "not_saved"),
        (503, "unreadable"),
    ]


def test_the_example_request_wounds_the_monster(client):
    url = client.post("/api/games", json={"scenario": "tokyo"}).location
    example = re.search(r"```json\n(.*?)```", section("command-line-and-api.md", "The API"), re.S)[1]
    assert client.post(f"{url}/commands", json=json.loads(example)).json["state"]["monsters"][0]["body"] == 54
