import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from advisor.engine import Engine
from advisor.page.app import MOST_BYTES
from advisor.page.questions import MOST_WAITING
from advisor.page.serving import LOOPBACK
from advisor.stopping import Stopped, check_stop
from tests.advisor.page.conftest import PATIENCE
from tests.advisor.page.visitor import follow, game_of, send

QUESTION = "/ask/advice?hand=AT.AJ97.K.8"


class Held:
    """Keeps each question thinking until it is let go or stopped."""

    def __init__(self):
        self.begun = threading.Event()
        self.let_go = threading.Event()
        self.stopped = threading.Event()

    def wait(self):
        self.begun.set()
        try:
            while not self.let_go.wait(0.01):
                check_stop()
        except Stopped:
            self.stopped.set()
            raise


@pytest.fixture
def held(monkeypatch):
    held, answer, answers = Held(), Engine.answer, {}

    def slowly(engine, view, asked):
        held.wait()
        if view not in answers:
            answers[view] = answer(engine, view, asked)
        return answers[view]

    monkeypatch.setattr(Engine, "answer", slowly)
    yield held
    held.let_go.set()


def test_a_long_form_or_query_is_refused_and_changes_nothing(client, site):
    padding = "x" * MOST_BYTES
    assert client.get("/ask", params={"hand": padding}).status_code == 413
    assert client.post("/play", data={"key": padding}).status_code == 413
    assert client.post("/play", content=iter([b"key=", padding.encode()])).status_code == 413
    assert site.games.ids() == []
    assert client.post("/play", data={"key": padding[4:]}).status_code == 200


def connection_to(server, client):
    ((name, token),) = client.cookies.items()
    return closing(HTTPConnection(LOOPBACK, server.port, timeout=PATIENCE)), {"Cookie": f"{name}={token}"}


def test_a_long_form_is_refused_before_it_has_all_come(server, client):
    opened, headers = connection_to(server, client)
    with opened as connection:
        connection.request("POST", "/play", b"x" * (MOST_BYTES + 1), headers | {"Content-Length": str(10**9)})
        assert connection.getresponse().status == 413


def test_a_question_past_the_queue_is_refused_and_taps_go_on(client, site, held):
    screen, count = follow(client), MOST_WAITING + 3
    with ThreadPoolExecutor(count) as pool, ExitStack() as at_last:
        at_last.callback(held.let_go.set)
        asked = [pool.submit(client.get, QUESTION) for _question in range(count)]
        refusal = next(as_completed(asked, PATIENCE)).result()
        assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "1")
        assert "Too many questions" in refusal.text
        assert game_of(site, send(client, screen, action="pass")).deal.turn == 1
    assert sorted(each.result().status_code for each in asked) == [200] * (count - 1) + [503]


def test_a_question_that_nobody_waits_for_is_stopped(server, client, held):
    opened, headers = connection_to(server, client)
    with opened as connection:
        connection.request("GET", QUESTION, headers=headers)
        assert held.begun.wait(PATIENCE)
        assert not held.stopped.is_set()
    assert held.stopped.wait(PATIENCE)
    held.let_go.set()
    assert client.get(QUESTION).status_code == 200


def test_ending_the_server_stops_its_questions(server, client, held):
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(client.get, QUESTION)
        assert held.begun.wait(PATIENCE)
        server.stop()
    assert held.stopped.is_set()
    assert asked.result().status_code == 503


def test_a_link_cannot_ask_for_more_deals(client):
    assert client.get(f"{QUESTION}&deals=100000000&seconds=1000").text == client.get(QUESTION).raise_for_status().text
