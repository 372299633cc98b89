CREATE OR REFRESH STREAMING TABLE exported_orders
AS SELECT * FROM STREAM read_files(
  '${exports}',
  format => 'csv',
  schema => 'order_id int, day date, region string, product string, quantity int, unit_price decimal(8,2), coupon string'
);

CREATE OR REFRESH MATERIALIZED VIEW valid_orders (
  CONSTRAINT has_id EXPECT (order_id IS NOT NULL) ON VIOLATION FAIL UPDATE,
  CONSTRAINT retail_size EXPECT (quantity <= ${max_quantity}) ON VIOLATION DROP ROW,
  CONSTRAINT full_price EXPECT (coupon IS NULL)
)
AS SELECT DISTINCT * FROM exported_orders;
