"""From a town's name to the governments that serve it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from grading.cohorts.reading import InputView
from ledgers.places import INCOMPLETE, Place, Service, find_places, governments_serving
from ledgers.vocabulary import Measure, Role
from publicweave.reports.card import Report, report_for
from publicweave.reports.describing import kind_of
from publicweave.reports.fragments import render_either
from publicweave.reports.search import MAX_QUERY

_HEADINGS = {
    Role.MUNICIPALITY: "City or town",
    Role.TOWNSHIP: "Township",
    Role.COUNTY: "County",
    Role.SCHOOL_DISTRICT: "Schools",
    Role.LIBRARY: "Libraries",
    Role.SPECIAL_DISTRICT: "Other districts",
}


@dataclass(frozen=True, slots=True)
class Serving:
    service: Service
    report: Report

    @property
    def heading(self) -> str:
        return _HEADINGS[Role(self.service.role)]

    @property
    def kind(self) -> str:
        return kind_of(self.report.agency.type, self.report.agency.subtype)

    @property
    def tax(self) -> tuple[InputView, int] | None:
        """The newest property tax on record, with its fiscal year."""
        years = ((it.figure(Measure.PROPERTY_TAX), it.books.fiscal_year) for it in self.report.periods)
        return next(((figure, year) for figure, year in years if figure), None)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_QUERY].strip()
    context = {"query": query, "places": find_places(query) if query else []}
    return render_either(request, "reports/places/find.html", "reports/places/found.html", context)


@require_safe
def place(request: HttpRequest, place_id: str, slug: str = "") -> HttpResponse:
    found = get_object_or_404(Place, pk=place_id)
    if slug != found.slug:
        return redirect(found)
    reports = ((service, report_for(service.agency_id)) for service in governments_serving(found))
    serving = [Serving(service, report) for service, report in reports if report]
    return render(
        request, "reports/places/place.html", {"place": found, "serving": serving, "incomplete": INCOMPLETE}
    )
