import socket
import time
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from fishbuzz.dashboard.access import Role, Tokens
from fishbuzz.hub.storage import Database
from tests.support.clients import Dashboard, Phone, get, open_socket

FOR_THE_HOST = ["/host", "/qr/host.svg", "/api/history", "/api/history.csv", "/api/history/1.jsonl"]
FOR_GUESTS = ["/", "/play", "/qr/join.svg"]


def token(link):
    return urlsplit(link).query.removeprefix("token=")


def refusal(link, path, **query):
    with pytest.raises(InvalidStatus) as refused, open_socket(link, path, **query):
        pass
    return refused.value.response.status_code


@pytest.mark.parametrize("wrong", ["", "guess", "Zoë 🐟"])
def test_without_a_token_nothing_opens(party, wrong):
    for path in FOR_THE_HOST + FOR_GUESTS:
        assert get(party.url, path, token=wrong).status == 403, path
    assert refusal(party.url, "/ws", token=wrong) == 403
    assert refusal(party.url, "/ws/handheld", token=wrong) == 403


def test_the_guests_link_opens_nothing_of_the_hosts(party):
    assert [get(party.join_url, path).status for path in FOR_GUESTS] == [200] * 3
    assert [get(party.join_url, path).status for path in FOR_THE_HOST] == [403] * 5
    assert [get(party.host_url, path).status for path in FOR_THE_HOST] == [200, 200, 200, 200, 404]
    assert get(party.join_url, "/qr/join.svg").body != get(party.host_url, "/qr/host.svg").body


def test_a_guest_watches_the_table_but_controls_nothing(party):
    with Dashboard(party.join_url) as guest, Dashboard(party.host_url) as host:
        guest.do("add_table")
        assert guest.error() == "Only the host can do that."
        assert len(guest.state()["tables"]) == 1
        assert token(party.host_url) not in str(guest.heard)
        assert (guest.hello["can_control"], guest.hello["handhelds"]) == (False, [])
        assert (host.hello["host_url"], host.hello["join_url"]) == (party.host_url, party.join_url)
        assert refusal(party.join_url, "/ws/handheld", id=host.hello["handhelds"][0]) == 403


def test_only_the_host_is_told_the_cause_of_a_crash(party):
    with Dashboard(party.join_url) as guest, Dashboard(party.host_url) as host:
        assert [crash["cause"] for crash in host.state()["crashes"]] == ["KeyError: 'cod:heart'"]
        assert guest.state()["crashes"] == []


def test_not_even_the_host_sees_a_bots_or_a_guests_hand(party):
    with Dashboard(party.host_url) as host, Phone(party.join_url) as guest:
        for secret in (host.state()["bots"][0], guest.hello["id"]):
            with Phone(party.host_url, id=secret) as snoop:
                assert snoop.hello["type"] == "error"
                assert list(snoop.socket) == []


@pytest.mark.parametrize(
    "name", ["evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", "203.0.113.9", "[", ""]
)
def test_a_foreign_host_header_is_refused(party, name):
    for path in ("/", "/static/index.html", "/ws"):
        assert get(party.host_url, path, {"Host": f"{name}:{party.port}"}).status == 403


def test_localhost_is_one_of_our_names(party):
    ours = f"localhost:{party.port}"
    assert get(party.url, "/", {"Host": ours, "Origin": f"http://{ours}"}).status == 200


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"])
def test_another_sites_page_is_refused_even_with_the_token(party, origin):
    assert refusal(party.host_url, "/ws", origin=origin) == 403
    assert get(party.host_url, "/api/history", {"Origin": origin}).status == 403


@pytest.mark.parametrize("path", ["/static/../app.py", "/static/%2e%2e/app.py", "/static/", "/art/none.svg"])
def test_only_the_dashboards_own_files_are_served(party, path):
    assert get(party.url, path).status == 404


def test_pages_may_load_nothing_from_elsewhere(party):
    assert "default-src 'self'" in get(party.url, "/").headers["Content-Security-Policy"]
    assert get(party.url, "/static/games/index.js").headers.get_content_type() == "text/javascript"
    assert get(party.url, "/art/high_five.svg").body.startswith(b"<svg")


def test_a_phone_that_tries_https_gets_no_traceback(party):
    with socket.create_connection(("127.0.0.1", party.port)) as connection:
        connection.sendall(b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert get(party.url, "/").status == 200
    assert "Traceback" not in party.output


def test_links_outlive_a_restart_but_not_the_night(monkeypatch):
    journal = Database.in_memory()
    tonight = Tokens(journal).by_role
    assert Tokens(journal).by_role == tonight
    assert len(tonight[Role.GUEST]) >= 22
    tomorrow = time.time() + 13 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert Tokens(journal).role(tonight[Role.GUEST]) is None


@pytest.mark.parametrize("damage", [{"used": None}, {"host": ""}, {"guest": 7}])
def test_damaged_tokens_are_replaced_and_let_nobody_in(damage):
    journal = Database.in_memory()
    earlier = Tokens(journal).by_role
    journal.put("live/tokens", journal.documents()["live/tokens"] | damage)
    journal.commit()
    tokens = Tokens(journal)
    assert [tokens.role(offered) for offered in ("", *earlier.values())] == [None] * 3
