-- Debt service is large against operating spending, compared with the agency's cohort.
-- Watch: above the cohort's 90th percentile, and at least 5% of operating spending: where most peers have no
-- debt, any payment at all is above the percentile.
-- Alert: also, operating revenue less operating spending covers it under 1.2 times. Never on suspect figures,
-- or where new borrowing of half the debt service or more suggests a refinancing.
WITH measured AS (
    SELECT
        filed.*, cohort.debt_p90,
        CAST(filed.debt_service AS DOUBLE PRECISION) / filed.operating_expenditure AS debt_share,
        COALESCE(2 * filed.debt_issued >= filed.debt_service, FALSE) AS refinancing
    FROM filed
    JOIN cohorts_cohort AS cohort ON cohort.id = filed.cohort_id
    WHERE filed.shown AND cohort.debt_p90 IS NOT NULL
        AND filed.debt_service IS NOT NULL AND filed.operating_expenditure > 0
)
SELECT
    entity_id, fiscal_year, source_id, filing_id,
    CASE
        WHEN debt_share <= debt_p90 OR 20 * debt_service < operating_expenditure THEN NULL
        WHEN 10 * (operating_revenue - operating_expenditure) < 12 * debt_service
            AND NOT refinancing AND NOT suspect THEN 'alert'
        ELSE 'watch'
    END AS severity,
    grade_id, debt_service, operating_expenditure, operating_revenue, debt_issued,
    debt_share, debt_p90, refinancing, suspect
FROM measured
