"""The citizen's pages."""

from django.urls import path

from publicweave.reports import glossary, home, method, records, sources
from publicweave.reports.search import views as search

app_name = "reports"

urlpatterns = [
    path("", home.home, name="home"),
    path("search/", search.search, name="search"),
    path("search/choices/", search.choices, name="choices"),
    path("records/<int:record_id>/", records.record, name="record"),
    path("records/<int:record_id>/page.png", records.record_page, name="record_page"),
    path("metrics/<int:metric_id>/", records.metric, name="metric"),
    path("ref/<str:reference>/", sources.citation, name="citation"),
    path("method/", method.method, name="method"),
    path("sources/", sources.sources, name="sources"),
    path("glossary/", glossary.glossary, name="glossary"),
]
