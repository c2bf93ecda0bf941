-- One agency's published periods that are not held. The joins are crossed to fix their order on SQLite.
SELECT y.id, y.filing_id, y.population, y.enrolment
FROM ledgers_entity e
CROSS JOIN ledgers_entityyear y
CROSS JOIN ledgers_filing f
WHERE e.agency_id = %(agency)s AND y.entity_id = e.id AND f.id = y.filing_id
  AND f.id + 0 IN ({filings}) AND f.status = 'published'
  AND y.fiscal_year IN ({fiscal_years}) AND y.hold = ''
