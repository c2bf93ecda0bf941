"""HTML in, a tagged PDF out. It runs in a child process, and fetches nothing."""

from ledgers.errors import BadInput

# Every length in a printed page is in rem, so a smaller root size shrinks it all.
_ROOT_POINTS = (10, 9, 8.2, 7.4, 6.6)


def typeset(html: str, most_pages: int | None = None) -> bytes:
    try:
        from weasyprint import CSS, HTML, URLFetcher
    except OSError as error:
        raise BadInput(
            "this server cannot make PDFs until Pango is installed "
            "(on Debian: libpango-1.0-0, libpangoft2-1.0-0 and libharfbuzz-subset0)"
        ) from error
    source = HTML(string=html, url_fetcher=URLFetcher(allowed_protocols={"data"}))
    for points in _ROOT_POINTS:
        size = CSS(string=f"html {{ font-size: {points}pt !important }}")
        document = source.render(stylesheets=[size], pdf_variant="pdf/ua-1")
        if most_pages is None or len(document.pages) <= most_pages:
            break
    return document.write_pdf(pdf_variant="pdf/ua-1")
