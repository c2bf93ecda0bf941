"""Every route's first part."""

from django.urls import include, path

from publicweave.api.root import api
from publicweave.health import healthz

handler404 = "publicweave.reports.errors.not_found"
handler429 = "publicweave.directors.accounts.adapter.too_many_requests"

urlpatterns = [
    path("", include("publicweave.directors.urls")),
    path("", include("publicweave.reports.urls")),
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]
