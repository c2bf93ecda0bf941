"""Every route's first part."""

from django.urls import include, path

from publicweave.api.root import api
from publicweave.health import healthz

handler404 = "publicweave.reports.errors.not_found"

urlpatterns = [
    path("", include("publicweave.reports.urls")),
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]
