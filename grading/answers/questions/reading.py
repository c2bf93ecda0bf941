"""Sorts a question's words into its parts. A word that fits no part means a refusal."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from grading.answers.concepts import Heads
from grading.answers.questions.cues import take_count, take_cues, take_kind, take_letters, take_state
from grading.answers.questions.results import Question
from grading.claims.ledger.topics import Topic
from grading.claims.reading import term_for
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
_NO_HOUSEHOLD = "A ledger shows a government's totals, and not one household's bill or one person's pay."
_NO_OPINION = "That calls for a judgment, and we give only what the records say."
_OBSTACLES = {
    "prediction": "The records show what has happened, and not what will or might.",
    "condition": "The records show what has happened, and not what would have.",
    "opinion": _NO_OPINION,
    "negation": "We cannot answer a question that is put in the negative.",
    "excluding": "We cannot leave a part out of a figure. Ask for the whole and for that part in turn.",
    "kind.household": _NO_HOUSEHOLD,
    "rate.household": _NO_HOUSEHOLD,
    "person": _NO_HOUSEHOLD,
    "rate.other_rate": "We can divide a figure by residents or pupils, and by nothing else.",
    "kind.savings": (
        "A ledger shows what was spent, and not what would have been, so it cannot show a saving."
    ),
    "kind.other": "No ledger that we hold states this kind of figure.",
}
_KNOWN_VERBS = ("stage.verb", "direction", "verb.link", "kind", "ratio", "transfer.giving")
_PLAIN_VERBS = ("make", "made", "go", "went", "come", "came", "take", "took", "put", "use", "look")
# The readers pass over these, since they do not change a claim. They do change what is asked.
_TELLING = frozenset(
    """
    extra additional single rest side average line before after until without except when night last next
    """.split()
)


def read_question(text: str, today: date, gazetteer: Gazetteer) -> Question:
    sentence = Sentence(text)
    kind = take_kind(sentence)
    is_group = kind is not None
    state = take_state(sentence) if is_group and not _asks_who_serves(sentence) else ""
    names = _take_names(sentence, gazetteer)
    letters = take_letters(sentence)
    found = take_cues(sentence)
    count = take_count(sentence, found)
    units = sorted((*read_units(sentence, today, lambda mention: False), *names), key=lambda unit: unit.start)
    _mend(sentence, units)
    cues = {cue.value for cue in found} | _plain_cues(sentence, units)
    mentions = values(units, AgencyMention)
    figure = next((FigureKind(name) for name in _KINDS if first(units, f"kind.{name}")), FigureKind.LEVEL)
    if figure is FigureKind.DEBT and any(unit.text.startswith(("interest", "principal")) for unit in units):
        figure = FigureKind.LEVEL
    question = Question(
        text,
        today,
        frozenset(cues),
        named=tuple(it for it in mentions if it.kind is MentionKind.NAMED),
        unnamed=tuple(it for it in mentions if it.kind is MentionKind.GENERIC),
        periods=_periods(units),
        topic=_topic(sentence, units, cues),
        figure=figure,
        per=next((heads for tag, heads in _PER.items() if first(units, tag)), None),
        kind=kind,
        state=state,
        count=count,
        amount=next(iter(values(units, Amount)), None),
        letters=letters,
        strange_names=tuple(sentence.plain(unit.start, unit.end) for unit in units if unit.has("name")),
        obstacle=_obstacle(units, cues),
    )
    return _with_second_subject(question, sentence, units)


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
        is_verb = "stage.verb" in tags and not unit.has("name") and at(units, index - 1).text != "'s"
        if is_verb and follows_subject and (has_do or not unit.has("money", "stage.noun")):
            unit.tags = frozenset(
                {"acts", *(tag for tag in tags if tag.startswith(("stage.verb", "transfer")))}
            )
        elif unit.text == "when" and index == 0:
            unit.tags = frozenset({"subordinator"})


def _plain_cues(sentence: Sentence, units: Sequence[Unit]) -> set[str]:
    last = sentence.word(len(sentence) - 1 - (sentence.words[-1:] == ["?"]))
    tests = {
        "why": "why" in sentence.words or sentence.words[:2] == ["how", "come"],
        "who": sentence.word(0) == "who",
        "where": sentence.word(0) == "where",
        "what_on": "what" in sentence.words[:2] and last == "on",
        "than": first(units, "than", "direction.comparative", "versus", "multiple"),
        "either": any(unit.text in ("or", "and") for unit in units),
        "moved": first(units, "direction.verb", "direction.noun", "direction.flat", "ratio"),
        "money": first(units, "stage.verb", "stage.noun", "participle", "kind", "money", "rate")
        or "spending" in sentence.words,
        "judgment": last == "waste" and {"on", "for"}.isdisjoint(sentence.words[-4:]),
        # "How much of its budget has been spent?"
        "progress": first(units, "stage.noun.authorized") and last in ("spent", "used", "out", "spend"),
        # "What county is Naperville in?"
        "overlap": sentence.word(0) in ("what", "which") and last == "in" and "is" in sentence.words,
        "income": not {"get", "gets", "come", "comes", "source", "sources"}.isdisjoint(sentence.words),
    }
    return {cue for cue, holds in tests.items() if holds}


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
    basis = find_basis(units)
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
        if one.terms and other.terms and one.terms != other.terms:
            return replace(question, topic=replace(question.topic, subject=one), rival=other)
    return question


def _obstacle(units: Sequence[Unit], cues: set[str]) -> str:
    if "judgment" in cues:
        return _NO_OPINION
    if "unheld" in cues:
        return f"We hold no tax rates or credit ratings. {_NO_HOUSEHOLD}"
    for tag, reason in _OBSTACLES.items():
        if first(units, tag):
            return reason
    for unit in units:
        is_known = unit.has(*_KNOWN_VERBS) or unit.text.startswith(_PLAIN_VERBS)
        if (unit.has("acts", "verb") and not is_known) or unit.text in _TELLING:
            return f"We could not tell what “{unit.text}” asks for here."
    return ""
