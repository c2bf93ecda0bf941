"""The search page, and the suggestions under an agency picker."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from publicweave.reports.fragments import render_either
from publicweave.reports.search.finding import MAX_QUERY, find_agencies
from publicweave.reports.search.picker import CHOICES

_ON_THE_PAGE = 30
_UNDER_THE_BOX = 6


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_QUERY].strip()
    limit = _UNDER_THE_BOX if "brief" in request.GET else _ON_THE_PAGE
    matches = find_agencies(query, limit + 1)
    context = {
        "query": query,
        "matches": matches[:limit],
        "more": len(matches) > limit,
        "brief": "brief" in request.GET,
    }
    return render_either(request, "reports/search/page.html", "reports/search/results.html", context)


@require_safe
def choices(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("field", "q")
    query = request.GET.get(name, "")[:MAX_QUERY].strip()
    context = {"name": name, "query": query, "matches": find_agencies(query, CHOICES)}
    return render_either(request, "reports/search/page.html", "reports/search/choices.html", context)
