"""What a reviewer can look back on: who has access, what is approved, and the log."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from ledgers.models import Agency, Entity
from publicweave.directors import handling
from publicweave.directors.access import actions
from publicweave.directors.access.forms import InvitationForm
from publicweave.directors.models import Access, Event, Invitation
from publicweave.directors.permissions import SignedInRequest, reviewer_required

_A_PAGE = 50
_WITH_A_PAGE = ("access", "note", "upload", "report")


@reviewer_required
def directors(request: SignedInRequest) -> HttpResponse:
    form = handling.bind(InvitationForm, request)
    if form.is_valid():
        with handling.refusal_shown_on(form):
            invitation = actions.invite(request.user, as_reviewer=True, **form.cleaned_data)
            messages.success(request, f"We have written to {invitation.email}.")
            return redirect("review:directors")
    granted = Access.objects.approved().in_full().order_by("entity__agency__name", "pk")
    invitations = Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("expires_at")
    return handling.render_form(
        request,
        "directors/review/directors.html",
        form,
        page=Paginator(granted, _A_PAGE).get_page(request.GET.get("page")),
        invitations=invitations.select_related("entity__agency", "invited_by"),
    )


@reviewer_required
@require_POST
def cancel_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    actions.cancel_invitation(request.user, get_object_or_404(Invitation, pk=pk))
    messages.success(request, "The invitation is cancelled.")
    return redirect("review:directors")


@reviewer_required
def log(request: SignedInRequest) -> HttpResponse:
    events = Event.objects.order_by("-pk")
    if words := request.GET.get("q", "").strip()[:200]:
        named = Agency.objects.filter(Q(name__icontains=words) | Q(pk=words)).values("entities__key")
        events = events.filter(
            Q(actor__icontains=words) | Q(summary__icontains=words) | Q(entity_key__in=named)
        )
    page = Paginator(events, _A_PAGE).get_page(request.GET.get("page"))
    entities = Entity.objects.select_related("agency").filter(key__in={event.entity_key for event in page})
    agencies = {entity.key: entity.agency for entity in entities}
    rows = [(event, agencies.get(event.entity_key), _review_url(event)) for event in page]
    return render(request, "directors/review/log.html", {"page": page, "rows": rows, "words": words})


def _review_url(event: Event) -> str:
    decided = event.action in ("approved", "revoked", "answered")
    return reverse(f"review:{event.kind}", args=[event.key]) if decided and event.kind in _WITH_A_PAGE else ""
