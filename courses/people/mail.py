"""Sending links, where a mail server is set."""

import logging
from collections.abc import Iterator, Sequence
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import Enrolment, User
from courses.people import custody, invitations
from courses.people.invitations import Link

logger = logging.getLogger(__name__)

PAUSE = timedelta(minutes=5)


def is_set() -> bool:
    return settings.SENDS_MAIL


def send(letters: Sequence[tuple[str, Link]], site: str) -> list[Link]:
    """Send each link to its address, and return those that the server did not take."""
    unsent = {link.token: link for _address, link in letters}
    try:
        with get_connection() as connection:
            for address, link in letters:
                try:
                    if address and connection.send_messages([_letter(address, link, site)]):
                        del unsent[link.token]
                except (SMTPRecipientsRefused, ValueError):
                    logger.warning("The address %r was refused.", address)
    except OSError as error:
        logger.error("Mail could not be sent: %s", error)
    return list(unsent.values())


def send_ways_in(address: str, site: str) -> None:
    """Answer "Forgot your password?", with a link for each account or unused place."""
    if letters := [(address, link) for link in _ways_in(address)]:
        send(letters, site)


def _ways_in(address: str) -> Iterator[Link]:
    for user in User.objects.filter(username=address):
        if _is_due(user):
            yield invitations.password_link(user, None, invitations.AN_HOUR)
    for place in Enrolment.objects.filter(email=address, is_withdrawn=False):
        if (teacher := place.email_given_by) is None:
            continue
        if place.user.is_placeholder:
            if _is_due(place) and custody.may_hand_over(teacher, place):
                yield from invitations.place_links([place], teacher)
        elif _is_due(place.user) and custody.is_vouched_for(place):
            yield invitations.password_link(place.user, teacher, invitations.AN_HOUR)


def _is_due(subject: User | Enrolment) -> bool:
    """The pause between links keeps a stranger from flooding an inbox."""
    return not subject.invitations.filter(created_at__gt=timezone.now() - PAUSE).exists()


def _letter(address: str, link: Link, site: str) -> EmailMessage:
    body = render_to_string("courses/letter.txt", {"link": link, "site": site})
    subject = _("A new password for Tiebreak") if link.invitation.user else _("Join Tiebreak")
    return EmailMessage(subject, body.strip() + "\n", to=[address])
