-- For each filing behind a group's letters, how many cards lead with one of those asked for.
SELECT y.filing_id, SUM(CASE WHEN g.letter IN ({letters}) THEN 1 ELSE 0 END)
FROM ledgers_agency a
CROSS JOIN cohorts_leadgrade card
CROSS JOIN cohorts_grade g
CROSS JOIN ledgers_entityyear y
WHERE {group} AND card.agency_id = a.id AND g.id = card.grade_id AND y.id = g.year_id AND g.letter <> ''
GROUP BY y.filing_id
