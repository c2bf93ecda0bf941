-- How many agencies a condition holds for, beside each published filing that lists any of them.
WITH counted AS (SELECT a.id FROM ledgers_agency a WHERE {agencies})
SELECT (SELECT COUNT(*) FROM counted), f.id
FROM counted
CROSS JOIN ledgers_entity e
CROSS JOIN ledgers_listing listing
CROSS JOIN ledgers_filing f
WHERE e.agency_id = counted.id AND listing.entity_id = e.id AND f.id = listing.filing_id
  AND f.status = 'published'
GROUP BY f.id
ORDER BY COUNT(*) DESC, f.id DESC
LIMIT 1
