"""gunicorn's settings: `gunicorn --config python:publicweave.gunicorn`."""

import os

from publicweave import environment

wsgi_app = "publicweave.wsgi:application"
workers = environment.whole_number("WEB_CONCURRENCY", os.cpu_count() or 2)
# Threads, so that one slow check or upload holds up no other reader.
worker_class = "gthread"
threads = 4
timeout = 120
# Room for the longest question in an address.
limit_request_line = 8190
# Addresses hold reporters' questions and private links, so requests are not logged.
accesslog = None
