-- Reasons to doubt the figures that we hold.
-- Watch: an input is held or suspect, or two sources of one fund scope are over 10% apart in total revenue
-- or operating spending, measured against the figure that the card shows.
-- Alert: the figures failed their extraction or reconciliation. For an upload that nobody has approved, only
-- reviewers see this.
WITH disputes AS (
    SELECT
        own.grade_id, other.grade_id AS other_grade_id, source.chip AS other_source,
        other.total_revenue, other.operating_expenditure,
        ROW_NUMBER() OVER (PARTITION BY own.grade_id ORDER BY other.precedence, other.source_id) AS place
    FROM filed AS own
    JOIN filed AS other
        ON other.agency_id = own.agency_id AND other.fiscal_year = own.fiscal_year
        AND other.source_id <> own.source_id AND other.fund_scope = own.fund_scope
    JOIN ledgers_source AS source ON source.key = other.source_id
    WHERE own.shown AND own.comparable AND other.comparable AND own.fund_scope <> '' AND (
        10 * ABS(other.total_revenue - own.total_revenue) > own.total_revenue
        OR 10 * ABS(other.operating_expenditure - own.operating_expenditure) > own.operating_expenditure
    )
)
SELECT
    filed.entity_id, filed.fiscal_year, filed.source_id, filed.filing_id,
    CASE
        WHEN filed.refusal = 'in_review' THEN 'alert'
        WHEN filed.doubts <> '' OR disputes.grade_id IS NOT NULL THEN 'watch'
    END AS severity,
    filed.grade_id,
    CASE WHEN filed.refusal = 'in_review' THEN filed.note END AS failure,
    filed.doubts,
    disputes.other_grade_id,
    disputes.other_source,
    filed.total_revenue,
    disputes.total_revenue AS other_total_revenue,
    filed.operating_expenditure,
    disputes.operating_expenditure AS other_operating_expenditure,
    FALSE AS unapproved
FROM filed
LEFT JOIN disputes ON disputes.grade_id = filed.grade_id AND disputes.place = 1
WHERE (filed.shown AND filed.comparable) OR filed.refusal = 'in_review'

UNION ALL

SELECT
    period.entity_id, period.fiscal_year, filing.source_id, filing.id, 'alert',
    NULL, period.hold, '', NULL, NULL, NULL, NULL, NULL, NULL, TRUE
FROM ledgers_filing AS filing
JOIN ledgers_entityyear AS period ON period.filing_id = filing.id
JOIN linked ON linked.entity_id = period.entity_id
WHERE filing.uploaded AND filing.status = 'staged' AND period.hold <> ''
