"""Answers that any route may need."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from publicweave.ratelimits import RateLimited

View = Callable[[HttpRequest], HttpResponse]


def refuse_null_characters(get_response: View) -> View:
    """PostgreSQL cannot compare text that holds one, so no view should meet it in an address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest("The address holds a null character.", content_type="text/plain")
        return get_response(request)

    return middleware


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RateLimited):
            return None
        context = {"message": str(exception), "retry_after": exception.retry_after}
        response = render(request, "429.html", context, status=429)
        response["Retry-After"] = exception.retry_after
        return response
