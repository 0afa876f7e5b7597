"""Django's sessions and sign-in, with the two queries of every request prepared."""

from datetime import datetime
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import User
from courses.prepared import prepared


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _session.first(self.session_key, timezone.now())
        if session is None:
            self._session_key = None
        return session


class Accounts(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = _user.first(user_id)
        return user if self.user_can_authenticate(user) else None


@prepared
def _session(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


@prepared
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
