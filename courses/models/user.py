"""Accounts, and the links that create them."""

from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


class People(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return super().get_by_natural_key(User.normalize_username(username))


class User(AbstractUser):
    """The username may be an email address, but pupils do not need one."""

    is_teacher = models.BooleanField(default=False)

    objects: ClassVar[People] = People()

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Letter case never makes a second account."""
        normal = super().normalize_username(username)
        return normal.lower() if normal else normal

    @property
    def may_create_courses(self) -> bool:
        return self.is_teacher or self.is_superuser


class Invitation(models.Model):
    """A link that creates one teacher. Only a digest is kept, so a backup holds no usable link."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires_at:%Y-%m-%d}"
