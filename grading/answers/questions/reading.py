"""Sorts a question's words into its parts. A word that fits no part means a refusal."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from grading.answers.concepts import Heads
from grading.answers.questions.cues import (
    hints_in,
    take_count,
    take_cues,
    take_kind,
    take_letters,
    take_residents,
    take_state,
)
from grading.answers.questions.obstacles import obstacle_in
from grading.answers.questions.results import Question
from grading.claims.ledger.topics import Topic
from grading.claims.reading import read_subject, term_for
from grading.claims.reading.agencies import find_agencies
from grading.claims.reading.lexicon import look_up
from grading.claims.reading.results import (
    AgencyMention,
    Amount,
    Basis,
    FigureKind,
    Gazetteer,
    MentionKind,
    Period,
    Subject,
)
from grading.claims.reading.stages import find_basis, stage_cue, stage_of
from grading.claims.reading.subjects import find_subject, joined
from grading.claims.reading.tagging import read_units
from grading.claims.reading.tokens import Found, Sentence
from grading.claims.reading.units import Unit, at, before, first, values
from grading.claims.reading.vocabulary import word_file
from ledgers.vocabulary import Stage

_KINDS = ("surplus", "deficit", "overrun", "unspent", "debt", "balance")
_PER = {"rate.per_resident": Heads.RESIDENTS, "rate.per_pupil": Heads.PUPILS}
_AID = {"state_aid": "state aid", "federal_aid": "federal"}
_YEAR_WORDS = ("when", "year", "fiscal year")


def read_question(text: str, today: date, gazetteer: Gazetteer) -> Question:
    sentence = Sentence(text)
    kind = take_kind(sentence)
    is_group = kind is not None
    state = take_state(sentence) if is_group and not _asks_who_serves(sentence) else ""
    residents = take_residents(sentence) if is_group else (None, None)
    names = _take_names(sentence, gazetteer)
    letters = take_letters(sentence)
    found = take_cues(sentence)
    count = take_count(sentence, found)
    units = sorted((*read_units(sentence, today, lambda mention: False), *names), key=lambda unit: unit.start)
    _mend(sentence, units)
    cues = {cue.value for cue in found} | _plain_cues(sentence, units)
    units = _settle(sentence, units, cues, is_group=is_group)
    mentions, stages = values(units, AgencyMention), _stages(units, cues)
    figure = next((FigureKind(name) for name in _KINDS if first(units, f"kind.{name}")), FigureKind.LEVEL)
    figure = FigureKind.DEBT if "indebted" in cues else figure
    is_flow = "borrowed" in cues or any(unit.text.startswith(("interest", "principal")) for unit in units)
    if figure is FigureKind.DEBT and is_flow:
        figure = FigureKind.LEVEL
    topic = _topic(sentence, units, cues)
    if figure is FigureKind.DEBT and topic.stage is Stage.DISBURSED and not topic.subject.terms:
        figure, topic = FigureKind.LEVEL, replace(topic, subject=read_subject("debt service"))
    question = Question(
        text,
        today,
        frozenset(cues),
        named=tuple(it for it in mentions if it.kind is MentionKind.NAMED),
        unnamed=tuple(it for it in mentions if it.kind is MentionKind.GENERIC),
        periods=tuple(values(units, Period)) if stages else _periods(units),
        topic=topic,
        figure=figure,
        per=next(
            (heads for tag, heads in _PER.items() if first(units, tag) or tag.removeprefix("rate.") in cues),
            None,
        ),
        stages=stages,
        kind=kind,
        residents=residents,
        state=state,
        count=count,
        amount=next(iter(values(units, Amount)), None),
        letters=letters,
        strange_names=tuple(sentence.plain(unit.start, unit.end) for unit in units if unit.has("name")),
        obstacle=obstacle_in(units, cues),
    )
    return _with_second_subject(question, sentence, units)


def _settle(sentence: Sentence, units: list[Unit], cues: set[str], *, is_group: bool) -> list[Unit]:
    """Mends the cues that turn on one another, and returns the units that are left to read."""
    opening, spare = sentence.word(0), set()
    # "Is its property tax high?", "Does it spend more than average?"
    if opening in ("is", "are") and before(units, len(units), "edge").text in ("high", "low"):
        cues.add("others")
        spare |= {"high", "low"}
    if {"mean", "than"} <= cues and not is_group:
        cues ^= {"mean"}
        cues.add("others")
    if cues & {"highest", "lowest", "best", "worst"} and any(unit.text in _YEAR_WORDS for unit in units):
        cues.add("which_year")
        spare.update(_YEAR_WORDS)
    # "Does it have a park district?" asks who serves it, and "does revenue cover spending?" does not.
    if (
        is_group
        and opening in ("does", "do")
        and "having" in cues
        and "money" not in cues
        and sentence.word(1) != "any"
    ):
        cues.add("overlap")
    elif "overlap" in cues and len({stage_of(unit) for unit in units} - {None}) > 1:
        cues ^= {"overlap"}
        cues.add("compare")
    if cues & {"indebted", "per_resident"} or {"cheapest", "costliest"} & set(sentence.words):
        cues.add("money")
    if "issued" in cues and first(units, "kind.debt"):
        cues.add("borrowed")
    if "borrowed" in cues:
        spare |= {"new", "issue", "issued"}
    return [unit for unit in units if unit.text not in spare]


def _stages(units: Sequence[Unit], cues: set[str]) -> tuple[Stage, ...]:
    """Those that are set side by side: "revenue and spending", but not "contract payments"."""
    named: dict[Stage, int] = {}
    for index, unit in enumerate(units):
        stage = stage_of(unit)
        is_bought = (
            at(units, index - 1).text in ("on", "and") and stage is Stage.OBLIGATED and not unit.has("acts")
        )
        if stage and not is_bought:
            named.setdefault(stage, index)
    between = units[min(named.values(), default=0) : max(named.values(), default=0)]
    is_joined = (
        "compare" in cues
        or first(between, "than", "versus", "conjunction", "direction.comparative")
        or any(it.text.startswith(("exceed", "cover")) for it in between)
    )
    return tuple(named) if is_joined and len(named) > 1 else ()


def _periods(units: Sequence[Unit]) -> tuple[Period, ...]:
    """In "more than it did in 2019", the one year named is where the comparison starts."""
    periods, than = values(units, Period), first(units, "than")
    is_start = than and len(periods) == 1 and first(units[units.index(than) :], "period")
    is_alone = sum(unit.has("agency") and not unit.text.startswith(("it", "they")) for unit in units) < 2
    has_rival = than and first(
        units[units.index(than) :], "topic", "word", "name", "stage.noun", "stage.verb.authorized", "amount"
    )
    return (replace(periods[0], since=True),) if is_start and is_alone and not has_rival else tuple(periods)


def _asks_who_serves(sentence: Sentence) -> bool:
    """Then a state belongs to the place beside it, and to no group."""
    return any(
        word.startswith(("overlap", "serv", "cover")) and word != "services" for word in sentence.words
    )


def _take_names(sentence: Sentence, gazetteer: Gazetteer) -> list[Unit]:
    """Governments' names are read first, since any cue may be a word in one."""
    free = list(sentence.taken)
    # A question's first word is capitalised, and would pass for the start of a longer name.
    opening = [cue for cue in take_cues(sentence) if cue.start == 0]
    sentence.taken[:] = free
    for cue in opening:
        sentence.take(cue)
    named = [it for it in find_agencies(sentence, gazetteer) if it.value.kind is MentionKind.NAMED]
    sentence.taken[:] = free
    return [_as_unit(sentence, sentence.take(found)) for found in named]


def _as_unit(sentence: Sentence, found: Found[AgencyMention]) -> Unit:
    return Unit(
        found.start, found.end, sentence.plain(found.start, found.end), frozenset({"agency"}), found.value
    )


def _mend(sentence: Sentence, units: list[Unit]) -> None:
    """A question leaves its verb bare and far from its object ("did it pay"), where a claim has a noun."""
    has_do = any(word in ("do", "does", "did") for word in sentence.words)
    for index, unit in enumerate(units):
        end, tags = look_up(unit.text.split() or [" "], 0)
        tags = tags if end == len(unit.text.split()) else frozenset()
        earlier = before(units, index, "filler", "period", "optional", "topic")
        follows_subject = earlier.has("agency", "name", "edge", "auxiliary", "relative")
        # The words of "which county in Ohio" are already taken, and leave no subject in view.
        follows_subject |= sentence.words[unit.end : unit.end + 2] in (["the", "most"], ["the", "least"])
        if unit.text in ("pay", "pay for") and follows_subject and has_do:
            tags = look_up(["paid"], 0)[1]
        is_verb = "stage.verb" in tags and not unit.has("name") and at(units, index - 1).text != "'s"
        if is_verb and follows_subject and (has_do or not unit.has("money", "stage.noun")):
            unit.tags = frozenset(
                {"acts", *(tag for tag in tags if tag.startswith(("stage.verb", "transfer")))}
            )
        elif unit.text == "when" and index == 0:
            unit.tags = frozenset({"subordinator"})
        elif unit.text in ("go", "anything"):
            unit.tags = frozenset({"filler"})


def _plain_cues(sentence: Sentence, units: Sequence[Unit]) -> set[str]:
    last = sentence.word(len(sentence) - 1 - (sentence.words[-1:] == ["?"]))
    tests = {
        "why": "why" in sentence.words or sentence.words[:2] == ["how", "come"],
        "who": sentence.word(0) == "who",
        "where": sentence.word(0) == "where",
        "what_on": "what" in sentence.words[:2] and last == "on",
        "than": first(units, "than", "direction.comparative", "versus", "multiple"),
        "either": any(unit.text in ("or", "and") for unit in units),
        "listed_years": any(unit.has("period") and " and " in unit.text for unit in units),
        "moved": first(units, "direction.verb", "direction.noun", "direction.flat", "ratio"),
        "money": first(units, "stage.verb", "stage.noun", "participle", "kind", "money", "rate")
        or "spending" in sentence.words,
        "flow": any(stage_of(unit) for unit in units) or first(units, "stage.verb", "kind"),
        "judgment": last == "waste" and {"on", "for"}.isdisjoint(sentence.words[-4:]),
        # "How much of its budget has been spent?"
        "progress": last in ("spent", "used", "out", "spend")
        and (first(units, "stage.noun.authorized") or "its" in sentence.words),
        # "What county is Naperville in?"
        "overlap": sentence.word(0) in ("what", "which") and last == "in" and "is" in sentence.words,
    }
    return {cue for cue, holds in tests.items() if holds} | hints_in(sentence)


def _subject(sentence: Sentence, units: Sequence[Unit]) -> Subject:
    # "The LAPD" names a city and one of its departments.
    initials = (unit.text.lower() for unit in units if unit.has("agency"))
    known = (term_for(it) for it in initials if it in word_file("agencies")["departments"])
    departments = tuple(term_for(it.alternatives[0]) if it.alternatives else it for it in known)
    plain = [unit for unit in units if not unit.has("kind", "payer", "direction", "ratio")]
    return joined(Subject(departments), find_subject(sentence, plain))


def _topic(sentence: Sentence, units: Sequence[Unit], cues: set[str]) -> Topic:
    cue, subject = stage_cue(units), _subject(sentence, units)
    stage = stage_of(cue) if cue else None
    payer = first(units, "payer")
    aid = next((words for name, words in _AID.items() if name in cues), "")
    if aid and not any("arpa" in (term.text, *term.alternatives) for term in subject.terms):
        others = (term for term in subject.terms if term.text not in ("aid", "grants"))
        subject, stage = Subject((term_for(aid), *others)), Stage.RECEIVED
    is_giver = any(unit.has("agency") and at(units, n - 1).text == "from" for n, unit in enumerate(units))
    if stage is Stage.RECEIVED and is_giver:
        stage = Stage.DISBURSED
    elif stage is Stage.DISBURSED and "paid_in" in cues:
        stage = Stage.RECEIVED
    basis = find_basis(units) | ({Basis.AFTER_INFLATION} if "inflation" in cues else set())
    if any(unit.text.startswith("operating ") for unit in units):
        basis |= {Basis.OPERATING}
    if any(term.text.startswith("capital") for term in subject.terms):
        basis -= {Basis.CAPITAL}
    return Topic(subject, payer=payer.text if payer else "", basis=basis, stage=stage, quote=sentence.source)


def _with_second_subject(question: Question, sentence: Sentence, units: Sequence[Unit]) -> Question:
    """The whole of a share ("of the police budget was overtime"), or a rival ("on police than on fire")."""
    is_share = question.has("share")
    for index, unit in enumerate(units):
        if is_share:
            divides = unit.has("auxiliary", "stage.verb", "verb") and bool(first(units[:index], "stage.noun"))
        else:
            divides = unit.has("than", "versus") or (unit.text == "or" and question.has("than"))
        if not divides:
            continue
        one, other = _subject(sentence, units[:index]), _subject(sentence, units[index:])
        if one.terms and other.terms and is_share:
            part = Subject((*one.terms, *other.terms), (*one.phrases, *other.phrases))
            return replace(question, topic=replace(question.topic, subject=part), whole=one)
        if one.terms and not other.terms and first(units[index:], "basis"):
            return replace(
                question, obstacle="We compare two subjects on one basis. Ask for each of these in turn."
            )
        if one.terms and other.terms and one.terms != other.terms:
            return replace(question, topic=replace(question.topic, subject=one), rival=other)
    return question
