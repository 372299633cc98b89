-- The day's revenue by region.
SELECT region, count(*) AS orders, sum(amount) AS revenue, max(coupon) AS coupon
FROM IDENTIFIER(:catalog || '.' || :schema || '.orders')
GROUP BY region
ORDER BY revenue DESC
