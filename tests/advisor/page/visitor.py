"""Reads the page's HTML, and sends its forms, as a browser would."""

from html.parser import HTMLParser

from advisor import Rules, parse_hand
from advisor.game.calls import Bid, Word
from advisor.game.cards import Strain
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore, Seated
from advisor.logs.rows import COMPUTER
from tests.advisor.play.deal import HANDS
from tests.helpers import HAND

TEN_HEARTS = (Bid(10, Strain.H), *[Word.PASS] * 3)


class _Elements(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append({"tag": tag, **dict(attributes)})


def elements(response, **wanted):
    """The attributes of each element that has those which are wanted."""
    return [each for each in _Elements(response.text).found if wanted.items() <= each.items()]


def offered(response, name):
    """The values that can be sent under a name."""
    return [each["value"] for each in elements(response, name=name) if "disabled" not in each]


def send(client, screen, **fields):
    """Makes a move from the screen of a game, and gives the next screen."""
    return client.post(screen.url.path, data={"revision": offered(screen, "revision")[0], **fields})


def enter(client, screen, actions):
    for action in actions.split():
        screen = send(client, screen, action=action).raise_for_status()
    return screen


def follow(client, **fields):
    """Starts to follow the deal of `HANDS` from its first seat."""
    fields = {"seat": 1, "ours": 0, "theirs": 0, "card": HAND.split()} | fields
    return client.post("/follow", data=fields).raise_for_status()


def dealt(*moves, seat=0, rules="club"):
    hands = Dealt(tuple(map(parse_hand, HANDS)))
    return Game(Rules.load(rules)).after(Seated(seat), MatchScore(NEW_MATCH), hands, *moves)


def seated(site, game, strength="beginner"):
    """Saves a match against the computer, and gives its path."""
    return f"/games/{site.games.add(game, COMPUTER, strength).id}"


def game_of(site, screen):
    return site.games.open(screen.url.path.rpartition("/")[2]).game
