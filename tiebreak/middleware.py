"""Rules that hold for every request."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

Handler = Callable[[HttpRequest], HttpResponse]

MOST_REQUEST_BYTES = 25 * 2**20

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def limit_request_size(respond: Handler) -> Handler:
    """Django would spool an upload of any size to disk before a view could refuse it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MOST_REQUEST_BYTES:
            return render(request, "413.html", {"most_bytes": MOST_REQUEST_BYTES}, status=413)
        return respond(request)

    return middleware


def keep_private(respond: Handler) -> Handler:
    """Pages load nothing from elsewhere, and a shared classroom computer keeps no copy of them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(None):  # A course's zone must not outlive its request.
            response = respond(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    return middleware
