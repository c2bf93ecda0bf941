-- Capital outlay jumped between consecutive years of one source, and no capital plan is on file here.
-- Watch: it doubled from above zero, and the rise is at least 10% of operating spending.
-- Alert: it rose fivefold. Never on Census figures, which are no exact time series, or on suspect ones.
WITH planned AS (
    SELECT DISTINCT linked.agency_id
    FROM ledgers_filing AS filing
    JOIN ledgers_entityyear AS period ON period.filing_id = filing.id
    JOIN linked ON linked.entity_id = period.entity_id
    WHERE filing.kind = 'capital_plan' AND filing.status = 'published'
)
SELECT
    later.entity_id, later.fiscal_year, later.source_id, later.filing_id,
    CASE
        WHEN later.agency_id IN (SELECT agency_id FROM planned) THEN NULL
        WHEN later.capital_outlay < 2 * earlier.capital_outlay THEN NULL
        WHEN 10 * (later.capital_outlay - earlier.capital_outlay) < later.operating_expenditure THEN NULL
        WHEN later.capital_outlay >= 5 * earlier.capital_outlay
            AND later.source_id <> 'census' AND NOT later.suspect AND NOT earlier.suspect THEN 'alert'
        ELSE 'watch'
    END AS severity,
    later.grade_id,
    earlier.grade_id AS earlier_grade_id,
    earlier.fiscal_year AS earlier_year,
    later.capital_outlay,
    earlier.capital_outlay AS earlier_capital_outlay,
    later.operating_expenditure,
    later.debt_issued,
    later.suspect OR earlier.suspect AS suspect
FROM filed AS later
JOIN filed AS earlier
    ON earlier.entity_id = later.entity_id
    AND earlier.source_id = later.source_id
    AND earlier.source_year = later.source_year - 1
WHERE later.shown AND later.comparable AND earlier.comparable
    AND later.capital_outlay IS NOT NULL AND earlier.capital_outlay > 0 AND later.operating_expenditure > 0
