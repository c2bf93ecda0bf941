-- A group's usable figures in one year of one source, highest first.
WITH members AS (
    SELECT a.id AS agency, SUM(r.cents) AS cents, MAX({heads}) AS heads, MIN(y.id) AS year_id
    FROM ledgers_agency a
    CROSS JOIN ledgers_entity e
    CROSS JOIN ledgers_entityyear y
    CROSS JOIN ledgers_record r
    WHERE {group} AND e.agency_id = a.id AND y.entity_id = e.id AND r.year_id = y.id
      AND y.filing_id + 0 IN (SELECT id FROM ledgers_filing WHERE id IN ({filings}) AND status = 'published')
      AND y.source_year = %(source_year)s AND y.hold = '' AND NOT y.partial
      AND r.label_id IN (SELECT l.id FROM ledgers_label l WHERE l.filing_id IN ({filings}) AND {lines})
    GROUP BY a.id
    HAVING 2 * SUM(CASE WHEN r.imputed THEN ABS(r.cents) ELSE 0 END) <= SUM(ABS(r.cents))
)
SELECT agency, cents, heads, year_id
FROM members
WHERE cents > 0 AND heads > 0
ORDER BY CAST(cents AS DOUBLE PRECISION) / heads DESC, year_id
