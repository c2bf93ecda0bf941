SELECT l.id, l.department, l.fund, l.program, l.category, l.account, l.recipient, l.payer, l.description
FROM ledgers_label l
WHERE {labels}
