from tests.advisor.page.conftest import assert_usable
from tests.advisor.page.visitor import dealt, elements, follow, seated


def test_the_link_opens_the_first_screen_and_leaves_no_token_in_the_address(page, server):
    assert page.url == f"http://blot.test:{server.port}/"
    assert not page.evaluate("isSecureContext")
    assert_usable(page)


def test_it_offers_to_go_on_with_the_newest_game_of_each_kind(client, site):
    follow(client)
    newest = {seated(site, dealt()), follow(client).url.path}
    links = {link["href"] for link in elements(client.get("/"), tag="a")}
    assert {link for link in links if link.startswith("/games/")} == newest
