"""Every route's first part."""

from django.urls import include, path

from publicweave.api.docs import api_docs
from publicweave.api.root import api
from publicweave.health import healthz
from publicweave.jobs.views import job_list

handler404 = "publicweave.reports.errors.not_found"
handler429 = "publicweave.directors.accounts.adapter.too_many_requests"

urlpatterns = [
    path("review/jobs/", job_list, name="jobs"),
    path("", include("publicweave.directors.urls")),
    path("", include("publicweave.reporters.urls")),
    path("", include("publicweave.reports.urls")),
    path("api/v1/docs", api_docs, name="api_docs"),
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]
