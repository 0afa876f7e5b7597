"""Answering a form with only the part of the page that has changed."""

from django.http import HttpRequest


def is_partial(request: HttpRequest) -> bool:
    """A reload cannot repeat what htmx sent, so that needs no redirect either."""
    return request.method == "POST" and "HX-Request" in request.headers
