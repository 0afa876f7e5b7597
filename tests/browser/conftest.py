import pytest
from django.conf import settings

from tests.support.cast import client_of


@pytest.fixture
def page_of(new_page, live_server):
    """A page signed in to the test's own database, for what needs no worker."""

    def open_page(enrolment, **options):
        page = new_page(base_url=live_server.url, **options)
        session = client_of(enrolment.user).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies(
            [{"name": session.key, "value": session.value, "url": live_server.url}]
        )
        return page

    return open_page
