-- How old our own records are: the newest audit that we hold or, with none, the newest yearly filing.
-- Watch: its fiscal year ended 3 years ago or more. With no date on record, it ended on December 31.
-- Alert: 5 years or more.
-- Remark, and no finding: it is from the newest year that we hold of its source, so the age is the source's.
WITH newest_of_source AS (
    SELECT source_id, MAX(year) AS source_year FROM cohorts_run WHERE status = 'published' GROUP BY source_id
),
held AS (
    SELECT
        linked.agency_id, linked.entity_key, period.entity_id, period.fiscal_year, period.source_year,
        period.filing_id, filing.source_id, filing.kind = 'audit' AS audited,
        CAST(period.ends AS TEXT) AS ended,
        COALESCE(CAST(period.ends AS TEXT), CAST(period.fiscal_year AS TEXT) || '-12-31') AS ended_by
    FROM linked
    JOIN ledgers_entityyear AS period ON period.entity_id = linked.entity_id
    JOIN ledgers_filing AS filing ON filing.id = period.filing_id
    WHERE filing.status = 'published' AND filing.kind IN ('audit', 'state_filing', 'survey')
        AND period.as_of IS NULL
),
ordered AS (
    SELECT
        held.*,
        MAX(fiscal_year) OVER (PARTITION BY agency_id) AS last_year,
        ROW_NUMBER() OVER (
            PARTITION BY agency_id ORDER BY audited DESC, ended_by DESC, source_year DESC, source_id, entity_key
        ) AS newness
    FROM held
)
SELECT
    entity_id, fiscal_year, ordered.source_id, filing_id,
    CASE
        WHEN ended_by > :three_years_ago THEN NULL
        WHEN NOT audited AND ordered.source_year >= newest_of_source.source_year THEN 'remark'
        WHEN ended_by <= :five_years_ago THEN 'alert'
        ELSE 'watch'
    END AS severity,
    audited, ended,
    CASE WHEN audited AND last_year > fiscal_year THEN last_year END AS later_year
FROM ordered
LEFT JOIN newest_of_source ON newest_of_source.source_id = ordered.source_id
WHERE newness = 1
