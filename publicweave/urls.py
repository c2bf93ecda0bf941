"""Every route's first part."""

from django.urls import path

from publicweave.api.root import api
from publicweave.health import healthz

urlpatterns = [
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]
