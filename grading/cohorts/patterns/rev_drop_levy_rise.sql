-- Total revenue fell while property tax rose, between consecutive years of one source.
-- Watch: revenue down over 5%, and property tax up over 2%.
-- Alert: revenue down over 20%. Never on Census figures, which are no exact time series, or on suspect ones.
SELECT
    later.entity_id, later.fiscal_year, later.source_id, later.filing_id,
    CASE
        WHEN 100 * later.total_revenue >= 95 * earlier.total_revenue THEN NULL
        WHEN 100 * later.property_tax <= 102 * earlier.property_tax THEN NULL
        WHEN 100 * later.total_revenue < 80 * earlier.total_revenue
            AND later.source_id <> 'census' AND NOT later.suspect AND NOT earlier.suspect THEN 'alert'
        ELSE 'watch'
    END AS severity,
    later.grade_id,
    earlier.grade_id AS earlier_grade_id,
    earlier.fiscal_year AS earlier_year,
    later.total_revenue,
    earlier.total_revenue AS earlier_total_revenue,
    later.property_tax,
    earlier.property_tax AS earlier_property_tax,
    later.suspect OR earlier.suspect AS suspect
FROM filed AS later
JOIN filed AS earlier
    ON earlier.entity_id = later.entity_id
    AND earlier.source_id = later.source_id
    AND earlier.source_year = later.source_year - 1
WHERE later.shown AND later.comparable AND earlier.comparable
    AND later.total_revenue > 0 AND earlier.total_revenue > 0
    AND later.property_tax IS NOT NULL AND earlier.property_tax > 0
