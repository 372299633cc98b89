SELECT reader, sum(cents) AS cents FROM IDENTIFIER(:schema || '.fines') GROUP BY reader ORDER BY reader
