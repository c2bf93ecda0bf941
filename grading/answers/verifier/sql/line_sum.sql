-- The largest records, each with the sum and count of them all.
SELECT SUM(r.cents) OVER (), COUNT(*) OVER (), r.id, r.cents,
       l.department, l.fund, l.program, l.category, l.account, l.recipient, l.payer, l.description, l."column"
FROM ledgers_record r
CROSS JOIN ledgers_label l
WHERE r.year_id IN ({years}) AND l.id = r.label_id + 0 AND {lines}
ORDER BY ABS(r.cents) DESC, r.id
LIMIT 5
