-- What the agency's single audit form reports. An answer that the form does not give reliably is null.
-- Watch: a material weakness in internal control.
-- Alert: doubt that the agency can continue as a going concern.
-- Remark, and no finding: a significant deficiency.
SELECT
    form.entity_id,
    COALESCE(CAST(SUBSTR(CAST(form.fiscal_year_end AS TEXT), 1, 4) AS INTEGER), form.audit_year) AS fiscal_year,
    filing.source_id,
    form.filing_id,
    CASE
        WHEN form.going_concern THEN 'alert'
        WHEN form.material_weakness THEN 'watch'
        WHEN form.significant_deficiency THEN 'remark'
    END AS severity,
    form.report_id,
    form.position,
    CAST(form.fiscal_year_end AS TEXT) AS ended,
    CAST(form.accepted AS TEXT) AS accepted,
    form.going_concern,
    form.material_weakness,
    form.significant_deficiency
FROM standing_form
JOIN ledgers_singleaudit AS form ON form.id = standing_form.form_id
JOIN ledgers_filing AS filing ON filing.id = form.filing_id
WHERE form.going_concern IS NOT NULL OR form.material_weakness OR form.significant_deficiency
-- Of two forms that end in one calendar year, the first row makes the finding.
ORDER BY form.going_concern DESC NULLS LAST, form.material_weakness DESC NULLS LAST, form.fiscal_year_end DESC, form.report_id
