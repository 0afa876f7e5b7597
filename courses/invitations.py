"""One-time links that create a teacher."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Invitation, User

LIFETIME = timedelta(days=7)


def first_teacher_token() -> str | None:
    """A new token in place of any earlier one, for as long as nobody teaches here."""
    if User.objects.filter(is_teacher=True).exists():
        return None
    token = secrets.token_urlsafe(24)
    with transaction.atomic():
        Invitation.objects.all().delete()
        Invitation.objects.create(digest=_digest(token), expires_at=timezone.now() + LIFETIME)
    return token


def is_open(token: str) -> bool:
    return _open(token).exists()


@transaction.atomic
def accept(token: str, user: User) -> bool:
    """Save the new teacher, unless somebody else used the link first."""
    used, _ = _open(token).delete()
    if used:
        user.is_teacher = user.is_superuser = True
        user.save()
    return bool(used)


def _open(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
