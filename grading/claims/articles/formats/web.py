"""The headline, body and date of a web page, without its menus, advertisements and comments."""

from contextlib import suppress
from datetime import date

import lxml.html
from lxml import etree

from grading.claims.articles.results import Document
from ledgers.errors import BadInput

_LONGEST_PAGE = 10_000_000
_NEVER_READ = ("script", "style", "template", "noscript", "svg", "nav", "footer", "button", "select")
_BLOCKS = (
    *("p", "div", "li", "tr", "blockquote", "figcaption", "pre", "dt", "dd", "section", "article", "header"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "br", "ul", "ol", "table"),
)
_PUBLISHED = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date' or "
    "@name='pubdate']/@content | //article//time/@datetime | //time[@itemprop='datePublished']/@datetime"
)
# Below this there is no furniture to remove, and the extractor would take short paragraphs for some.
_SHORT_PAGE = 1000


def read_html(markup: str) -> Document:
    if len(markup) > _LONGEST_PAGE:
        raise BadInput(f"The page is over the limit of {_LONGEST_PAGE:,} characters of HTML.")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
    try:
        page = lxml.html.document_fromstring(markup.encode(errors="ignore"), parser)
    except etree.ParserError:
        return Document("")
    published = _published(page)
    etree.strip_elements(page, *_NEVER_READ, with_tail=False)
    heading = next(iter(page.xpath("//article//h1") or page.xpath("//h1")), None)
    headline = "" if heading is None else " ".join(heading.text_content().split())
    paragraphs = [paragraph for paragraph in _story(page) if paragraph != headline]
    return Document("\n\n".join([headline, *paragraphs]), published=published)


def _story(page: lxml.html.HtmlElement) -> list[str]:
    markup = lxml.html.tostring(page, encoding="unicode")
    etree.strip_elements(page, "head", "aside", with_tail=False)
    articles = page.xpath("//article[not(ancestor::article)]")
    marked = _paragraphs(articles[0]) if len(articles) == 1 else []
    everything = _paragraphs(page)
    if sum(map(len, everything)) < _SHORT_PAGE:
        return marked or everything
    # It takes a second to import.
    import trafilatura

    extracted = trafilatura.extract(markup, include_comments=False, favor_recall=True) or ""
    return [" ".join(line.split()) for line in extracted.splitlines()] or marked or everything


def _paragraphs(root: lxml.html.HtmlElement) -> list[str]:
    paragraphs: list[list[str]] = [[]]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BLOCKS:
            paragraphs.append([])
        elif element.tag in ("td", "th"):
            paragraphs[-1].append(" ")
        if event == "start" or element is not root:
            paragraphs[-1].append((element.text if event == "start" else element.tail) or "")
    return list(filter(None, (" ".join("".join(pieces).split()) for pieces in paragraphs)))


def _published(page: lxml.html.HtmlElement) -> date | None:
    for stated in page.xpath(_PUBLISHED):
        with suppress(ValueError):
            return date.fromisoformat(stated.strip()[:10])
    return None
