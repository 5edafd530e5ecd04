"""Earlier versions of library things, and work that has not been saved."""

import json
import re
from datetime import datetime

import pytest

from assistant.engine.models import FrozenModel
from assistant.games import GAMES
from assistant.games.ogre.file_kinds import ForceList, RuleSet
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.storage.library import versions
from assistant.storage.library.library import Library
from assistant.storage.library.unsaved_work import MAX_CLOSED, WorkHeader, WorkVersion
from tests.web.screen import Controls, Form

OWN = {
    "forces": ForceList(name="A", force={"gev": 1}),
    "rules": RuleSet(name="A", rulebook=standard_rulebook()),
}
WORK_ID, OTHER_ID = "1111-2222", "3333-4444"


@pytest.mark.parametrize(
    ("folder", "source"),
    [
        ("monsters", "godzilla"),
        ("scenarios", "tokyo"),
        ("scenarios", "megazilla"),
        ("kaiju", None),
        ("rules", None),
        ("forces", None),
    ],
)
def test_every_kind_keeps_its_earlier_versions_and_restoring_loses_none(client, service, folder, source):
    library, key = service.library, "title" if folder == "scenarios" else "name"
    things = library.all(folder, FrozenModel)
    thing = OWN.get(folder) or things[source or next(iter(things))]
    for name in ("First", "Second", "Second"):
        library.save(folder, thing.model_copy(update={key: name}), "Ours", "ours")
    path = f"/library/{folder}/ours/versions"
    assert path in client.get("/library").text
    page = client.get(path).text
    assert "First Second" in Controls(page).text
    client.post(re.search(r'action="(.*?)"', page)[1])
    assert getattr(library.get(folder, "ours", FrozenModel), key) == "First"
    earlier = [getattr(library.read_version(folder, each), key) for each in library.versions(folder, "ours")]
    assert earlier == ["Second", "First"]


def save_gevs(library, number):
    return library.save("forces", ForceList(name="Line", force={"gev": number}), "Line", "line")


def earlier_gevs(library, thing_id):
    return [
        library.read_version("forces", each).force["gev"] for each in library.versions("forces", thing_id)
    ]


def test_versions_keep_their_order_when_the_clock_goes_back(service, monkeypatch):
    years = iter(range(2030, 2000, -1))

    class Backwards(datetime):
        @classmethod
        def now(cls):
            return cls(next(years), 1, 1)

    monkeypatch.setattr(versions, "datetime", Backwards)
    for number in range(1, 14):
        save_gevs(service.library, number)
    assert earlier_gevs(service.library, "line") == list(range(12, 0, -1))


def test_versions_go_with_a_thing_that_is_deleted_and_restored_under_another_id(service, data_dir):
    library = service.library
    for number in (1, 2, 3):
        save_gevs(library, number)
    content = library.export("forces", "line")
    library.delete("forces", "line")
    (data_dir / "forces" / "line.toml").write_bytes(content)
    assert earlier_gevs(library, "line") == []
    assert earlier_gevs(library, library.restore("forces", "line")) == [2, 1]


def test_a_file_spoilt_by_hand_can_be_put_back_as_it_was(client, service, data_dir):
    for number in (1, 2):
        save_gevs(service.library, number)
    (data_dir / "forces" / "line.toml").write_text("oops")
    client.post(re.search(r'action="(.*?)"', client.get("/library/forces/line/versions").text)[1])
    assert service.library.get("forces", "line", ForceList).force == {"gev": 1}
    assert "It cannot be read" in client.get("/library/forces/line/versions").text


def keep(client, count, work, work_id=WORK_ID, folder="scenarios", **more):
    body = {"id": work_id, "count": count, "name": "Bay", "address": "/tables/new", "work": work} | more
    return client.post(f"/library/unsaved/{folder}", json=body)


def waiting(client):
    """The work that each Continue on the library page opens."""
    links = re.findall(r'href="(\S*?)" aria-label="Continue', client.get("/library").text)
    given = (re.search(r"data-unsaved='(.*?)'", client.get(link).text)[1] for link in links)
    return [json.loads(each)["resumed"]["work"] for each in given]


def test_unsaved_work_is_in_the_data_folder_and_a_late_request_does_not_set_it_back(client, data_dir):
    keep(client, 2, {"step": 2})
    keep(client, 1, {"step": 1})
    assert waiting(client) == [{"step": 2}]
    assert Library(data_dir, GAMES).unsaved("scenarios").find(WORK_ID)[1] == {"step": 2}
    keep(client, 4, None)
    keep(client, 3, {"step": 3})
    assert waiting(client) == []


@pytest.mark.parametrize(
    ("seen", "left"), [(2, [{"by": "second"}]), (1, [{"by": "first"}, {"by": "second"}])]
)
def test_work_taken_over_by_another_device_goes_only_if_that_device_saw_it_all(client, seen, left):
    keep(client, 2, {"by": "first"})
    keep(client, 1, {"by": "second"}, OTHER_ID, replaces=[{"id": WORK_ID, "count": seen}])
    assert waiting(client) == left


def test_discarded_work_can_be_restored(client):
    keep(client, 1, {"step": 1})
    client.post("/library/unsaved/scenarios/discard", data={"id": WORK_ID, "count": 1})
    assert waiting(client) == []
    client.post("/library/unsaved/scenarios/restore", data={"id": WORK_ID, "count": 1})
    assert waiting(client) == [{"step": 1}]


def test_only_discarded_work_is_ever_cleared_out(service):
    unsaved = service.library.unsaved("scenarios")
    for work_id in (WORK_ID, OTHER_ID):
        unsaved.keep(WorkHeader(id=work_id, count=2, name="Bay", address="/tables/new"), {})
    unsaved.discard(WorkVersion(id=WORK_ID, count=2))
    unsaved.discard(WorkVersion(id=OTHER_ID, count=1))
    for number in range(MAX_CLOSED):
        unsaved.close(WorkVersion(id=f"{number:08}", count=1))
    assert ([each.id for each in unsaved.list_headers()], unsaved.list_headers(discarded=True)) == (
        [OTHER_ID],
        [],
    )


@pytest.mark.parametrize("address", ["/tables/gone", "/maps/megazilla/gone"])
def test_work_on_a_table_or_map_that_has_been_deleted_still_opens(client, address):
    keep(client, 1, {"step": 1}, address=address)
    assert waiting(client) == [{"step": 1}]


def test_an_unsaved_form_opens_with_the_version_that_it_was_typed_into(client):
    client.post("/monsters/new", data={"monsters.own.name": "Mud"})
    opened = Form(client.get("/monsters/mud").text).fields
    keep(client, 1, {"opened": opened["opened"]}, folder="monsters", address="/monsters/mud")
    client.post("/monsters/mud", data={"monsters.own.body": "90"})
    assert Form(client.get(f"/monsters/mud?unsaved={WORK_ID}").text).fields == opened


@pytest.mark.parametrize("spoilt", [{"id": "../../key"}, {"address": "//elsewhere.test"}, {"count": -1}])
def test_a_bad_id_or_address_is_refused(client, spoilt):
    assert keep(client, **{"count": 1, "work": {}} | spoilt).status_code == 422
    assert waiting(client) == []


def test_any_two_shipped_scenarios_can_be_compared(client, service):
    scenarios = list(service.scenarios().values())
    for scenario in (*scenarios, service.scenario("tokyo")):
        service.library.save("scenarios", scenario, "Ours", "ours")
    pages = [
        client.get(f"/library/scenarios/ours/versions?skip={skip}").text
        for skip in range(0, len(scenarios), 10)
    ]
    assert "Older versions" in pages[0]
    assert "".join(pages).count("<h2") >= len(scenarios) - 1
