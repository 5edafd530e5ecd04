import html

import ifaddr
import pytest
import segno

from assistant.cli.welcome import print_welcome
from assistant.web.access_key import AccessKey
from assistant.web.addresses import local_url, network_urls
from assistant.web.app import create_app


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.4", ("fe80::1", 0, 2), "192.168.1.20"]
    adapter = ifaddr.Adapter("wifi", "wifi", [ifaddr.IP(address, 24, "wifi") for address in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])


def test_only_addresses_that_a_tablet_could_use_are_offered():
    assert network_urls("0.0.0.0", 81) == ["http://192.168.1.20:81", "http://172.17.0.1:81"]
    assert network_urls("172.17.0.1", 81) == ["http://172.17.0.1:81"]
    assert network_urls("127.0.0.1", 81) == []
    assert (local_url("0.0.0.0", 81), local_url("::", 81)) == ("http://127.0.0.1:81", "http://[::1]:81")


def test_the_page_has_a_code_and_text_for_each_address(service, data_dir):
    browser = create_app(service, AccessKey(data_dir, "a&b"), "0.0.0.0").test_client()
    page = browser.get("/join?key=a%26b&next=/devices", follow_redirects=True).text
    for url in ("http://192.168.1.20:80", "http://172.17.0.1:80"):
        assert f">{url}<" in page
        assert segno.make_qr(f"{url}/join?key=a%26b").svg_inline(omitsize=True, light="#fff") in page
    assert html.escape("a&b") in page
    assert "Auto-Lock" in page


def test_the_page_says_when_no_other_device_can_get_in(client):
    assert "Other devices cannot reach" in client.get("/devices").text


def test_the_terminal_has_a_code_and_text_for_each_address(capsys, data_dir):
    print_welcome("0.0.0.0", 81, "[b]:smile:", data_dir, "it is missing")
    printed = capsys.readouterr().out
    assert (
        printed.index("http://172.17.0.1:81") < printed.index("█") < printed.index("http://192.168.1.20:81")
    )
    assert "Table key: [b]:smile:" in printed
    assert "damaged: it is missing" in printed
