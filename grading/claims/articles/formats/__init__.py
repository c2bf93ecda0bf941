"""One reader for each kind of file. Each gives text with a blank line between paragraphs."""

from grading.claims.articles.formats.pdf import read_pdf
from grading.claims.articles.formats.subtitles import is_subtitles, subtitle_pieces
from grading.claims.articles.formats.web import read_html
from grading.claims.articles.formats.word import word_pieces

__all__ = ["is_subtitles", "read_html", "read_pdf", "subtitle_pieces", "word_pieces"]
