"""Approved uploads, for anyone to read."""

from django.core.files.storage import default_storage
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.models import Filing, Record, StoredFile
from ledgers.vocabulary import Layout
from publicweave.directors.models import Upload
from publicweave.directors.uploads.inspection import Inspection


def document(request: HttpRequest, filing_id: int) -> HttpResponse:
    upload = _approved(filing_id)
    records = Record.objects.filter(year__filing=filing_id, year__filing__layout=Layout.PAGES)
    context = {
        "upload": upload,
        "filing": upload.filing,
        "inspection": Inspection(upload),
        "records": records.select_related("label").order_by("pk"),
    }
    return render(request, "directors/document.html", context)


def document_file(request: HttpRequest, filing_id: int) -> FileResponse:
    upload = _approved(filing_id)
    return download(upload.file, upload.file_name)


def download(stored: StoredFile, name: str) -> FileResponse:
    """Always saved and never shown: inline XBRL is a web page, and someone else wrote it."""
    handle = default_storage.open(stored.storage_name)
    return FileResponse(handle, as_attachment=True, filename=name, content_type="application/octet-stream")


def _approved(filing_id: int) -> Upload:
    public = (
        Upload.objects.in_full().select_related("filing", "file").filter(filing__in=Filing.objects.public())
    )
    return get_object_or_404(public, filing=filing_id)
