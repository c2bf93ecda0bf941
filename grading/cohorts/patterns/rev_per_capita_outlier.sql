-- Total revenue for each resident is far from that of the agency's cohort, clipped at 5% and 95%.
-- Watch: 3 standard deviations or more from the mean, on either side.
-- Alert: 5 or more. Never on suspect figures.
WITH measured AS (
    SELECT
        filed.*, cohort.revenue_mean, cohort.revenue_deviation,
        CAST(filed.total_revenue AS DOUBLE PRECISION) / 100 / filed.population AS per_resident
    FROM filed
    JOIN cohorts_cohort AS cohort ON cohort.id = filed.cohort_id
    -- A cohort of every type has no usual revenue, and with under 100 residents one grant is an outlier.
    WHERE filed.shown AND cohort.kind <> '' AND cohort.revenue_deviation > 0
        AND filed.total_revenue > 0 AND filed.population >= 100
)
SELECT
    entity_id, fiscal_year, source_id, filing_id,
    CASE
        WHEN ABS(per_resident - revenue_mean) >= 5 * revenue_deviation AND NOT suspect THEN 'alert'
        WHEN ABS(per_resident - revenue_mean) >= 3 * revenue_deviation THEN 'watch'
    END AS severity,
    grade_id, total_revenue, population, per_resident, revenue_mean, revenue_deviation, suspect
FROM measured
