"""Reads the listings and the reviewers' decisions that linking starts from."""

from collections.abc import Sequence

from ledgers.linking.matching.gazetteer import Shared
from ledgers.linking.matching.plan import Plan
from ledgers.linking.matching.profiles import Decision, Description, Profile
from ledgers.models import Filing, LinkDecision, Listing, Overlap
from ledgers.sources import edge
from ledgers.sources.school_ids import HIGH_SCHOOL
from ledgers.vocabulary import FilingStatus

_COLUMNS = ("entity__key", "borrowed", "identifiers", "aliases", *Description._fields)


def read_profiles(current: Sequence[Filing], superseded: Sequence[Filing]) -> list[Profile]:
    """Every entity that these filings list."""
    profiles: dict[str, Profile] = {}
    for number, filing in enumerate([*current, *superseded]):
        rows = Listing.objects.filter(filing=filing).values_list(*_COLUMNS)
        is_current, bit = number < len(current), 1 << number
        for key, borrowed, identifiers, aliases, *fields in rows.iterator(10_000):
            described = Description(*fields)
            profile = profiles.get(key)
            if profile is None:
                profile = profiles[key] = Profile(key, described, number, borrowed=borrowed)
            elif not is_current and profile.filing < len(current) and not profile.borrowed:
                # A revised file may have corrected anything here, so only the identifiers are kept.
                profile.former_identifiers = _with(profile.former_identifiers, identifiers)
                continue
            else:
                _add_listing(profile, described, number, borrowed)
            if is_current and not borrowed:
                profile.listed_in |= bit
            profile.identifiers = _with(profile.identifiers, identifiers)
            profile.other_names = _with(profile.other_names, aliases)
    _take_names_in_full(profiles, current)
    return list(profiles.values())


def _take_names_in_full(profiles: dict[str, Profile], current: Sequence[Filing]) -> None:
    """The boundary file prints "Fairfax County Public Schools" for the survey's "FAIRFAX CO PBLC SCHS"."""
    listings = Listing.objects.filter(filing__in=_newest_boundaries(current))
    for key, name in listings.exclude(name="").values_list("entity__key", "name").iterator(10_000):
        profile = profiles[key]
        profile.other_names = _with(profile.other_names, [profile.description.name])
        profile.description = profile.description._replace(name=name)


def read_boundaries(current: Sequence[Filing], plan: Plan) -> list[Shared]:
    newest = _newest_boundaries(current)
    upper = Listing.objects.filter(filing__in=newest, subtype=HIGH_SCHOOL).values_list(
        "entity__key", flat=True
    )
    overlays, shared = set(upper), []
    rows = Overlap.objects.filter(filing__in=newest).values_list(
        "entity__key", "place", "place_name", "square_miles"
    )
    for key, place, name, square_miles in rows.iterator(10_000):
        agency = plan.entities[key][0]
        overlay = key in overlays or plan.agencies[agency].subtype == HIGH_SCHOOL
        shared.append(Shared(agency, place, name, square_miles, overlay))
    return sorted(shared)


def _newest_boundaries(current: Sequence[Filing]) -> list[Filing]:
    return [filing for filing in current if filing.source_id == edge.SOURCE.key][:1]


def public_filings(
    arriving: Sequence[Filing] = (), without_sample: bool = False
) -> tuple[list[Filing], list[Filing]]:
    """The current and the superseded, once these are published: by period, whenever they were loaded."""
    public = Filing.objects.public().filter(uploaded=False)
    if without_sample:
        public = public.filter(fictional=False)
    current = {_slot(filing): filing for filing in arriving if not filing.uploaded}
    superseded = []
    for filing in public.only("source", "dataset", "period", "status", "fingerprint"):
        if filing.status != FilingStatus.PUBLISHED or current.setdefault(_slot(filing), filing) != filing:
            superseded.append(filing)
    superseded.sort(key=lambda filing: (_slot(filing), filing.fingerprint), reverse=True)
    return sorted(current.values(), key=_slot, reverse=True), superseded


def _slot(filing: Filing) -> tuple[str, str, str]:
    return filing.period, filing.source_id, filing.dataset


def _add_listing(profile: Profile, described: Description, number: int, borrowed: bool) -> None:
    """Takes in an older listing. It only fills blanks, unless it is the first from the key's owner."""
    earlier = profile.description
    if profile.borrowed and not borrowed:
        profile.borrowed, profile.filing = False, number
        earlier, described = described, earlier
    profile.description = earlier.completed_by(described)
    if described.name and described.name != profile.description.name:
        profile.other_names = _with(profile.other_names, [described.name])


def _with(known: tuple[str, ...], more: list[str] | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*known, *more))) if more else known


def read_decisions() -> list[Decision]:
    rows = LinkDecision.objects.order_by("pk").values_list("entity", "other", "same")
    return list({frozenset(row[:2]): Decision(*row) for row in rows}.values())
