from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from publicweave.directors.models import Access, Invitation
from tests.publicweave.directors.people import TOWN, Person, words

DESK = f"/directors/agencies/{TOWN}/"


def ask(person):
    return person.press(f"{DESK}access/", "Send the request", job_title="Clerk", evidence="The staff page")


def accept(person):
    address = reverse("directors:invitation", args=[Invitation.objects.get().pk])
    return person.press(address, "Accept", job_title="Clerk")


def test_access_is_asked_for_returned_granted_and_revoked(town, reviewer, mailoutbox):
    clerk = Person("clerk")
    ask(clerk)
    assert "You already asked for access" in words(ask(clerk))
    assert "Give a reason" in words(reviewer.decide(Access.objects.get(), "Return"))
    reviewer.decide(Access.objects.get(), "Return", reason="The page does not name you & yours.")
    assert "The page does not name you & yours." in mailoutbox[-1].body
    assert clerk.get(DESK).status_code == 403

    ask(clerk)
    access = Access.objects.latest("pk")
    reviewer.decide(access)
    assert clerk.get(DESK).status_code == 200
    reviewer.decide(access, "Revoke access", reason="Left the village.")
    assert clerk.get(DESK).status_code == 403
    assert [message.subject.split(": ")[1] for message in mailoutbox] == ["Returned", "Approved", "Revoked"]


def test_a_reviewers_invitation_grants_access_to_that_address_alone(town, reviewer, mailoutbox):
    reviewer.press("/review/directors/", "Send the invitation", agency=TOWN, email="Clerk@Example.org")
    assert mailoutbox[0].to == ["clerk@example.org"]
    assert "invited" not in Person("other").text("/directors/")
    clerk = Person("clerk")
    assert "You are invited to speak for Village of Quillhaven" in clerk.text("/directors/")
    accept(clerk)
    assert clerk.get(DESK).status_code == 200


def test_a_colleagues_invitation_still_goes_to_a_reviewer(director, reviewer):
    director.press(f"{DESK}invite/", "Send the invitation", email="clerk@example.org")
    clerk = Person("clerk")
    accept(clerk)
    assert clerk.get(DESK).status_code == 403
    assert "Access for clerk" in reviewer.text("/review/")


def test_an_invitation_runs_out_and_nobody_invites_themselves(town, reviewer):
    def invite(email):
        return reviewer.press("/review/directors/", "Send the invitation", agency=TOWN, email=email)

    assert "cannot invite yourself" in words(invite(reviewer.user.email))
    invite("clerk@example.org")
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "invited" not in Person("clerk").text("/directors/")
