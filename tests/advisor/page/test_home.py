from tests.advisor.page.conftest import assert_usable


def test_the_link_opens_the_first_screen_and_leaves_no_token_in_the_address(page, server):
    assert page.url == f"http://blot.test:{server.port}/"
    assert not page.evaluate("isSecureContext")
    assert_usable(page)
