-- What the agency's single audit form reports. Of several forms for one year, the last accepted stands.
-- Watch: a material weakness in internal control. The Clearinghouse says that it copied this answer wrongly
-- into the forms that it took over from the Census Bureau, so there it is unknown.
-- Alert: doubt that the agency can continue as a going concern.
-- Remark, and no finding: a significant deficiency.
WITH forms AS (
    SELECT
        form.entity_id, form.filing_id, filing.source_id, form.report_id, form.position,
        form.fiscal_year_end, form.accepted, form.going_concern, form.significant_deficiency,
        COALESCE(CAST(SUBSTR(CAST(form.fiscal_year_end AS TEXT), 1, 4) AS INTEGER), form.audit_year) AS fiscal_year,
        CASE WHEN REPLACE(form.report_id, 'CENSUS', '') = form.report_id THEN form.material_weakness END
            AS material_weakness,
        ROW_NUMBER() OVER (
            PARTITION BY form.entity_id, form.audit_year
            ORDER BY form.accepted DESC NULLS LAST, form.report_id DESC, filing.period DESC
        ) AS newness
    FROM ledgers_singleaudit AS form
    JOIN ledgers_filing AS filing ON filing.id = form.filing_id
    JOIN linked ON linked.entity_id = form.entity_id
    WHERE filing.status = 'published'
)
SELECT
    entity_id, fiscal_year, source_id, filing_id,
    CASE
        WHEN going_concern THEN 'alert'
        WHEN material_weakness THEN 'watch'
        WHEN significant_deficiency THEN 'remark'
    END AS severity,
    report_id, position, CAST(fiscal_year_end AS TEXT) AS ended, CAST(accepted AS TEXT) AS accepted,
    going_concern, material_weakness, significant_deficiency
FROM forms
WHERE newness = 1 AND (going_concern IS NOT NULL OR material_weakness OR significant_deficiency)
