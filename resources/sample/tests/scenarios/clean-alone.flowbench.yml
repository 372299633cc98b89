flowbench: 1
name: Cleaning drops repeats and impossible quantities
task: orders.clean
params:
  catalog: ${scratch.catalog}
  schema: ${scratch.schema}
given:
  tables:
    ${scratch}.raw_orders:
      schema: order_id int, quantity int, unit_price decimal(8,2)
      rows:
        - {order_id: 1, quantity: 2, unit_price: 8.50}
        - {order_id: 1, quantity: 2, unit_price: 8.50}
        - {order_id: 2, quantity: 0, unit_price: 8.50}
queries:
  kept: select order_id, amount from ${scratch}.orders
expect:
  queries:
    kept:
      - {order_id: 1, amount: 17.00}
