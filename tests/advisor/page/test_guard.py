import stat
import sys

import pytest

from advisor.page.guard import token_in
from tests.advisor.page.visitor import follow

REFUSAL = 'Open the link that "blot serve" printed when it started.'
PATHS = ["/", "/ask", "/games/1", "/games/2", "/games/1/advice?revision=1", "/static/main.js", "/static/none", "/none"]


def is_refused(response):
    return (response.status_code, response.text) == (403, REFUSAL) and "set-cookie" not in response.headers


def test_without_the_token_every_request_gets_the_same_refusal(server, client, site):
    follow(client)
    with server.client() as stranger:
        for path in PATHS:
            for method in ("GET", "POST", "PUT", "DELETE", "OPTIONS"):
                assert is_refused(stranger.request(method, path)), (method, path)
            assert stranger.head(path).status_code == 403
        assert is_refused(stranger.post("/play", data={"token": server.token}))
        assert is_refused(stranger.post("/play", params={"token": server.token}))
    assert site.games.ids() == [1]


def test_a_token_that_is_nearly_right_is_refused(server, client):
    (name,) = client.cookies
    with server.client() as stranger:
        for token in ("", server.token[:-1], server.token + "0", server.token.upper(), "բանալի"):
            assert is_refused(stranger.get("/", params={"token": token}))
            assert is_refused(stranger.get("/", headers={"Cookie": f"{name}={token}".encode()}))


def test_the_link_exchanges_its_token_for_a_cookie_that_scripts_cannot_read(server):
    with server.client() as client:
        welcome = client.get("/", params={"token": server.token}, follow_redirects=False)
        assert (welcome.status_code, welcome.headers["location"]) == (303, "/")
        _value, *attributes = welcome.headers["set-cookie"].lower().split("; ")
        assert {"httponly", "samesite=lax", "path=/"} <= set(attributes)
        assert "secure" not in attributes  # a phone would drop it, over plain HTTP
        assert server.token not in client.get("/").raise_for_status().text


def test_only_a_known_host_is_answered_even_with_the_token(server, client):
    for host in ("other.test", "blot.test.other.test", "127.0.0.1.other.test", "[", ""):
        for path in ("/", "/static/main.js", f"/?token={server.token}"):
            response = client.get(path, headers={"Host": host, "X-Forwarded-Host": "blot.test"}, follow_redirects=False)
            assert is_refused(response), host
    for host in ("blot.test", f"BLOT.test:{server.port}"):
        assert client.get("/", headers={"Host": host}).status_code == 200


def test_a_change_from_another_origin_is_refused(server, client, site):
    others = ("http://other.test", "null", "", "http://[", "http://127.0.0.1", f"http://127.0.0.1:{server.port + 1}")
    for origin in others:
        assert is_refused(client.post("/play", headers={"Origin": origin})), origin
    for source in ("cross-site", "same-site"):
        assert is_refused(client.post("/play", headers={"Sec-Fetch-Site": source}))
    assert site.games.ids() == []
    client.post("/play", headers={"Origin": server.url, "Sec-Fetch-Site": "same-origin"}).raise_for_status()
    assert site.games.ids() == [1]


def test_every_response_has_the_strict_policy(server, client):
    follow(client)
    with server.client() as stranger:
        responses = [stranger.get("/"), client.put("/"), *map(client.get, PATHS[:4] + PATHS[5:])]
    for response in responses:
        policy = dict(part.split(" ", 1) for part in response.headers["content-security-policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["referrer-policy"] == "same-origin"
        assert response.headers["cache-control"] in ("no-store", "no-cache")
        assert not {"server", "access-control-allow-origin"} & response.headers.keys()


def test_static_files_are_served_and_nothing_beside_them(client):
    assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")
    for name in ("", "%2e%2e/guard.py", "..%2fguard.py", "..%5cguard.py", "%00", "a" * 5000):
        assert client.get(f"/static/{name}").status_code == 404, name


def test_the_token_outlives_a_restart_until_a_new_one_is_made(server, client, data_folder):
    first = server.token
    server.restart()
    assert client.get("/").status_code == 200
    assert token_in(data_folder, renew=True) != first
    server.restart()
    assert is_refused(client.get("/"))
    assert is_refused(client.get("/", params={"token": first}))


@pytest.mark.parametrize("content", [b"", b"short", b"\xff" * 48])
def test_a_damaged_token_is_replaced_by_a_whole_one(tmp_path, content):
    (tmp_path / "token").write_bytes(content)
    token = token_in(tmp_path)
    assert len(bytes.fromhex(token)) >= 16
    assert token_in(tmp_path) == token


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_token(tmp_path):
    token_in(tmp_path)
    assert stat.S_IMODE((tmp_path / "token").stat().st_mode) == 0o600
