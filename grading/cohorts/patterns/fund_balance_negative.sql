-- The general fund's balance is thin or overdrawn, by the first source in precedence that can say.
-- Watch: the unrestricted balance is under two months of the general fund's spending.
-- Alert: the unassigned balance is below zero.
WITH balances AS (
    SELECT
        filed.*,
        ROW_NUMBER() OVER (PARTITION BY agency_id, fiscal_year ORDER BY precedence, shown DESC, source_id) AS place
    FROM filed
    WHERE comparable AND (
        unassigned_balance < 0
        OR (unrestricted_balance IS NOT NULL AND general_fund_expenditure > 0)
        -- The unassigned balance is part of the unrestricted one, so it can pass the test alone but not fail it.
        OR 6 * unassigned_balance >= COALESCE(general_fund_expenditure, operating_expenditure)
    )
)
SELECT
    entity_id, fiscal_year, source_id, filing_id,
    CASE
        WHEN unassigned_balance < 0 THEN 'alert'
        WHEN 6 * unrestricted_balance < general_fund_expenditure THEN 'watch'
    END AS severity,
    grade_id, unassigned_balance, unrestricted_balance, general_fund_expenditure
FROM balances
WHERE place = 1
