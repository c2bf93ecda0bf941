"""The JSON API: its routers, and the errors that they share."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from ledgers.errors import BadInput
from publicweave.api import agencies, answers, checks
from publicweave.ratelimits import RateLimited

api = NinjaAPI(
    title="PublicWeave API",
    version="1",
    description="Report cards, claim checks and answers. Money is whole cents; unknown is null, never 0.",
    urls_namespace="api",
    docs_url=None,
)
api.add_router("", agencies.router)
api.add_router("", checks.router)
api.add_router("", answers.router)


@api.exception_handler(BadInput)
def bad_input(request: HttpRequest, error: BadInput) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(RateLimited)
def rate_limited(request: HttpRequest, error: RateLimited) -> HttpResponse:
    response = api.create_response(request, {"detail": str(error)}, status=429)
    response["Retry-After"] = error.retry_after
    return response
