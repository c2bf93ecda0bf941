"""Every scorecard, by the key that runs and bundles store."""

from grading.cohorts.engine.pillars import GENERAL, LIBRARY
from grading.cohorts.engine.schools import SCHOOL, SCHOOL_FEDERAL, SCHOOL_FISCAL

SCORECARDS = {card.key: card for card in (GENERAL, LIBRARY, SCHOOL, SCHOOL_FEDERAL, SCHOOL_FISCAL)}
