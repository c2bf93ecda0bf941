"""The citizen's pages."""

from django.urls import path, re_path

from publicweave.reports import glossary, home, method, records, sources
from publicweave.reports.card import views as card
from publicweave.reports.ledger import views as ledger
from publicweave.reports.search import views as search
from publicweave.reports.why import figures, findings, grades

app_name = "reports"

urlpatterns = [
    path("", home.home, name="home"),
    path("search/", search.search, name="search"),
    path("search/choices/", search.choices, name="choices"),
    path("agencies/<str:agency_id>/", card.to_card, name="agency"),
    path("agencies/<str:agency_id>/records.csv", card.records_csv, name="records_csv"),
    path("agencies/<str:agency_id>/grades.csv", card.grades_csv, name="grades_csv"),
    path("agencies/<str:agency_id>/ledger/", ledger.page, name="ledger"),
    path("agencies/<str:agency_id>/ledger.csv", ledger.download, name="ledger_csv"),
    re_path(r"^agencies/(?P<agency_id>[^/]+)/(?P<slug>[-\w]+)/$", card.card, name="card"),
    path("grades/<int:grade_id>/", grades.grade, name="grade"),
    path("grades/<int:grade_id>/peers/", grades.peers, name="peers"),
    path("grades/<int:grade_id>/pillars/<slug:key>/", grades.pillar, name="pillar"),
    path("grades/<int:grade_id>/pillars/<slug:key>/peers/", grades.peers, name="pillar_peers"),
    path("grades/<int:grade_id>/benchmarks/<slug:key>/", grades.benchmark, name="benchmark"),
    path("figures/<int:year_id>/<slug:key>/", figures.figure, name="figure"),
    path("operations/<int:year_id>/<slug:key>/", figures.operation, name="operation"),
    re_path(r"^findings/(?P<key>[0-9a-f]{10,20})/$", findings.finding, name="finding"),
    path("totals/<int:year_id>/<int:number>/", figures.total, name="total"),
    path("single-audits/<int:form_id>/", records.single_audit, name="single_audit"),
    path("records/<int:record_id>/", records.record, name="record"),
    path("records/<int:record_id>/page.png", records.record_page, name="record_page"),
    path("metrics/<int:metric_id>/", records.metric, name="metric"),
    path("ref/<str:reference>/", sources.citation, name="citation"),
    path("method/", method.method, name="method"),
    path("sources/", sources.sources, name="sources"),
    path("glossary/", glossary.glossary, name="glossary"),
]
