import re
from datetime import timedelta
from io import StringIO

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.core.management import call_command
from django.utils import timezone

from ledgers.errors import BadInput
from publicweave.directors.accounts import links, reviewers
from publicweave.directors.accounts.sample import sample_links
from publicweave.directors.models import Access, Note, SignInLink, User
from tests.publicweave.directors.people import PASSWORD, Visitor, load_towns, words


def link_in(message):
    return re.search(r"/accounts/\S+", message.body)[0]


def sign_in(visitor, password=PASSWORD, login="reviewer@example.org"):
    return visitor.press("/accounts/login/", "Sign in", login=login, password=password)


def signed_in(visitor):
    return "Sign out" in visitor.text("/directors/")


@pytest.fixture
def account(reviewer):
    reviewer.user.set_password(PASSWORD)
    reviewer.user.save()
    return reviewer.user


def test_an_account_works_only_once_its_address_is_confirmed_by_a_post(reader, mailoutbox):
    reader.press(
        "/accounts/signup/", "Create", name="A. Clerk", email="clerk@example.org", password1=PASSWORD
    )
    reader.get(link_in(mailoutbox[0]))
    sign_in(reader, login="clerk@example.org")
    assert not signed_in(reader)
    reader.press(link_in(mailoutbox[0]), "Confirm")
    assert signed_in(reader)


def test_a_forgotten_password_is_reset_by_mail(account, reader, mailoutbox):
    reader.press("/accounts/password/reset/", "Reset", email=account.email)
    Visitor().get(link_in(mailoutbox[0]))
    form = reader.get(link_in(mailoutbox[0])).url
    reader.press(form, "Change Password", password1="another long phrase", password2="another long phrase")
    sign_in(reader, "another long phrase")
    assert signed_in(reader)


def test_five_wrong_passwords_lock_the_account_with_429(account, reader):
    assert [sign_in(reader, "wrong").status_code for _ in range(5)] == [200] * 5
    locked = sign_in(Visitor(REMOTE_ADDR="127.0.0.2"))
    assert (locked.status_code, locked["Retry-After"]) == (429, "300")


def test_one_client_trying_many_accounts_gets_429(reader):
    attempts = ({"login": f"p{number}@example.org", "password": "wrong"} for number in range(31))
    responses = [reader.post("/accounts/login/", attempt) for attempt in attempts]
    assert [response.status_code for response in responses] == [200] * 10 + [429] * 21
    assert all(int(response["Retry-After"]) > 0 for response in responses[10:])


def test_reviewers_of_a_public_site_need_a_second_factor(account, reader, settings):
    settings.PRODUCTION = True
    sign_in(reader)
    assert reader.get("/review/").url == "/accounts/2fa/totp/activate/"
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(account, secret)
    again = Visitor()
    sign_in(again)
    assert not signed_in(again)
    code = totp.format_hotp_value(totp.hotp_value(secret, next(totp.yield_hotp_counters_from_time())))
    again.press("/accounts/2fa/authenticate/", "Sign In", code=code)
    assert "Review queue" in again.text("/review/")


def test_the_first_reviewer_gets_a_link_that_only_a_post_spends(reader):
    printed = StringIO()
    call_command("reviewer", "add", "First@Example.org", stdout=printed, stderr=StringIO())
    link = re.search(r"/accounts/\S+", printed.getvalue())[0]
    assert not User.objects.get(email="first@example.org").has_usable_password()
    assert Visitor().get(link).status_code == Visitor().head(link).status_code == 200
    assert "too short" in words(reader.press(link, "Sign in", new_password1="brief", new_password2="brief"))
    assert "Review queue" in words(
        reader.press(link, "Sign in", new_password1=PASSWORD, new_password2=PASSWORD)
    )
    assert "Sign out" in words(sign_in(Visitor(), login="first@example.org"))
    assert Visitor().post(link).status_code == 410
    reviewers.remove_reviewer("first@example.org")
    assert reader.get("/review/").status_code == 403
    with pytest.raises(BadInput, match="not an e-mail address"):
        reviewers.add_reviewer("nobody")


def test_a_link_runs_out(reviewer, reader):
    link = links.issue_link(reviewer.user)
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert reader.post(link).status_code == 410


def test_signing_up_first_with_a_reviewers_address_gains_nothing(reader):
    reader.press("/accounts/signup/", "Create", name="Early", email="boss@example.org", password1=PASSWORD)
    reviewers.add_reviewer("boss@example.org")
    sign_in(reader, login="boss@example.org")
    assert not signed_in(reader)


def test_the_samples_accounts_come_and_go_with_it(reader, tmp_path):
    load_towns(tmp_path, 2, fictional=True)
    sample_links()
    director, _ = sample_links()
    assert "Quillhaven" in words(reader.press(director.path, "Sign in"))
    agency = Access.objects.get().agency
    reader.press(f"/directors/agencies/{agency.pk}/notes/new/", "Submit", body="Made up.")
    assert Note.objects.count() == 1
    load_towns(tmp_path, 3)
    assert (User.objects.count(), Note.objects.count(), sample_links()) == (0, 0, [])
