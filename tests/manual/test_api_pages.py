"""The OpenAPI document is sound and whole, and the manual's API pages say the same."""

import json
import re

import pytest
import schemathesis

from assistant.engine.objections import ObjectionCode, RefusalCode
from assistant.games import GAMES
from assistant.web import errors
from assistant.web.api.codes import BY_STATUS, SHARED_REFUSALS
from assistant.web.api.schemas import SHARED_COMMANDS
from tests.fuzz.contract import DOCUMENT, SCHEMAS, resolved
from tests.manual import pages
from tests.manual.pages import names_in

# Of the table editor, advice, reports, photos and renaming, which the API does not reach.
OF_THE_PAGES = {"nothing_drawn", "bad_goal", "bad_step", "has_secrets", "too_many_photos", "bad_name"}


def section(game, heading):
    return pages.section(f"{game.replace('_', '-')}-api.md" if game else "api.md", heading)


def codes_given_to(callee, *folders):
    return pages.codes_given_to(callee, *folders) - OF_THE_PAGES


def rows_of(text):
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in re.findall(r"^\| `.*", text, re.M)]


def first_column(text):
    return names_in(" ".join(row[0] for row in rows_of(text)))


def fields_of(schema):
    return {f"`{name}`{'?' * (name not in schema.get('required', ()))}" for name in schema["properties"]}


def words_in(schema):
    """Every field and choice, but for the house rules, which have pages of their own."""
    if isinstance(schema, list):
        return set().union(*map(words_in, schema))
    if not isinstance(schema, dict) or schema.get("$ref", "").endswith("HouseRules"):
        return set()
    schema = resolved(schema)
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
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes == set(re.findall(r"`(GET|POST) (\S+)`", section(None, "Routes")))
    assert routes == {
        (method.upper(), path.replace("{game_id}", "ID"))
        for path, item in DOCUMENT["paths"].items()
        for method in item.keys() - {"parameters"}
    }


@pytest.mark.parametrize("game", [None, *GAMES])
def test_a_page_has_each_command_with_its_fields_and_description(game):
    rows = [row for row in rows_of(section(game, "Commands")) if len(row) > 2]
    schemas = (
        map(resolved, SCHEMAS[f"{game}.Command"]["anyOf"]) if game else map(SCHEMAS.get, SHARED_COMMANDS)
    )
    assert {
        frozenset(names_in(row[0])): (
            {*row[1].replace(",", "").split(), *(["`ranges`?", "`terrain`?"] if "†" in row[0] else [])},
            re.sub(r"\[(.*?)\]\(.*?\)", r"\1", row[-1]),
        )
        for row in rows
    } == {
        frozenset(kind.get("enum") or [kind["const"]]): (
            fields_of(schema) - {"`type`"},
            " ".join(schema["description"].split()),
        )
        for schema in schemas
        for kind in [schema["properties"]["type"]]
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_page_has_the_whole_set_up_and_state(game):
    assert {row[0] for row in rows_of(section(game, "Set-up"))} == fields_of(SCHEMAS[f"{game}.Setup"])
    assert first_column(section(game, "State")) >= SCHEMAS[f"{game}.State"]["properties"].keys()
    assert words_in(SCHEMAS[f"{game}.State"]) - names_in(section(game, r"[^\n]* in the API")) == set()


def test_the_pages_name_the_choices_of_the_commands_and_the_keys_of_a_card():
    for game in GAMES.keys() - {"king_of_tokyo"}:  # Its cards are on its rules page.
        assert words_in(SCHEMAS[f"{game}.Command"]) - names_in(section(game, r"[^\n]* in the API")) == {
            "type"
        }
    assert SCHEMAS["battle_kaiju.Card"]["properties"].keys() <= names_in(pages.text_of("battle-kaiju.md"))


@pytest.mark.parametrize("game", GAMES)
def test_the_document_and_the_page_have_just_the_codes_of_a_games_rules(game):
    for kind, heading in ((ObjectionCode, "Objections"), (RefusalCode, "Refusals")):
        declared = {each.code for each in GAMES[game].codes if isinstance(each, kind)}
        assert declared == first_column(section(game, heading))
    assert codes_given_to("(?:Objection|Refusal)", f"games/{game}/rules") <= {*SHARED_REFUSALS}


def test_they_have_the_shared_codes():
    raised = codes_given_to("(?:Refusal|refuse_if_invalid)", "engine", "session", "web/api")
    assert raised - {"no_photo"} <= {*SHARED_REFUSALS} == first_column(section(None, "Refusals"))
    listed = re.findall(r"^\| (\d+) \| (.*?) \|", section(None, "Errors"), re.M)
    described = {(status, code) for status, codes in BY_STATUS.items() for code in codes}
    assert {(int(status), code) for status, codes in listed for code in names_in(codes)} == described
    assert errors.CODES.items() <= described


def test_the_shared_page_has_every_field_and_its_request_works(client):
    for heading, name in (("A new game", "NewGame"), ("A request", "Submission")):
        assert {row[0] for row in rows_of(section(None, heading))} == fields_of(SCHEMAS[name])
    fields = {**SCHEMAS["SeatedGame"]["properties"], "state": {}}
    words = words_in([{"properties": fields}, SCHEMAS["SeatChange"], SCHEMAS["Roll"]])
    assert words - names_in(section(None, "The API")) == set()
    url = client.post("/api/games", json={"scenario": "tokyo"}).location
    example = json.loads(re.search(r"```json\n(.*?)```", section(None, "A request"), re.S)[1])
    assert client.post(f"{url}/commands", json=example).json["state"]["monsters"][0]["body"] == 54
