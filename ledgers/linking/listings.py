"""Reads the listings and the reviewers' decisions that linking starts from."""

from collections.abc import Sequence

from ledgers.linking.matching.profiles import Decision, Description, Profile
from ledgers.models import Filing, LinkDecision, Listing
from ledgers.vocabulary import FilingStatus

_COLUMNS = ("entity__key", "borrowed", "identifiers", "aliases", *Description._fields)


def read_profiles(about_to_publish: Sequence[Filing] = (), *, without_sample: bool = False) -> list[Profile]:
    """Every public entity, as things will stand once these filings are published."""
    current, superseded = _filings(about_to_publish, without_sample)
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
    return list(profiles.values())


def _filings(arriving: Sequence[Filing], without_sample: bool) -> tuple[list[Filing], list[Filing]]:
    """The current filings and the superseded ones, newest period first. When they were loaded plays no part."""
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
    """Takes in an older listing, which fills blanks and gives way in everything else, unless it is the owner's."""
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
