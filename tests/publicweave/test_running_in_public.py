import logging
import sys

import pytest
from django.test import RequestFactory

from publicweave import ratelimits
from publicweave.cache import RedisOrLocalCache
from publicweave.logs import DiscreetFormatter


def request_from(address, forwarded=""):
    return RequestFactory().get("/", REMOTE_ADDR=address, headers={"X-Forwarded-For": forwarded})


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9", "203.0.113.9"),
        (1, "192.0.2.1, 203.0.113.9", "203.0.113.9"),
        (2, "192.0.2.1, 203.0.113.9, 198.51.100.4", "203.0.113.9"),
        (1, "", "127.0.0.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "not an address", "unknown"),
    ],
)
def test_the_client_is_whom_the_trusted_proxy_saw(settings, proxies, forwarded, client):
    settings.TRUSTED_PROXIES = proxies
    assert ratelimits.client_address(request_from("127.0.0.1", forwarded)) == client


def test_each_client_has_its_own_allowance(settings):
    settings.RATE_LIMITS = {"check": (2, 10**9)}
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
        ratelimits.spend(request_from(address), "check")
    with pytest.raises(ratelimits.RateLimited, match="limit of 2") as raised:
        ratelimits.spend(request_from("192.0.2.1"), "check")
    assert raised.value.retry_after > 0


def test_counts_are_shared_through_redis_and_go_on_without_it(redis_server):
    one, other = (RedisOrLocalCache(redis_server.url, {}) for _ in range(2))
    one.add("count", 1)
    assert other.incr("count") == 2
    redis_server.stop()
    assert one.add("count", 1)
    assert one.incr("count") == 2


def test_logs_hold_no_password_query_private_address_or_error_text():
    words = "the mayor " + "spent it"
    try:
        raise ValueError(words)
    except ValueError:
        message = "redis://:hunter2@host/0 failed at /check/Zk3x9QpL0aB7cD1eF2gH4i/ and /ask/?q=mayor"
        record = logging.LogRecord("django", logging.ERROR, "", 0, message, (), sys.exc_info())
    line = DiscreetFormatter().format(record)
    assert "redis://…@host/0 failed at /check/…/ and /ask/?…" in line
    assert "ValueError" in line
    assert words not in line


@pytest.mark.django_db
def test_health_and_the_content_security_policy(client):
    response = client.get("/healthz")
    assert response.json() == {"status": "ok", "database": True}
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_a_null_character_in_an_address_is_refused(client):
    assert client.get("/search/?q=%00").status_code == 400


def test_the_deployment_check_is_clean(new_site):
    site = new_site(PUBLICWEAVE_URL="https://example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
