flowbench: 1
name: A busy day is cleaned and reported
job: orders
trigger: {type: periodic}
expect:
  tasks:
    ingest: {values: {row_count: 8}}
    no_orders: {state: EXCLUDED}
    revenue:
      sql:
        rows:
          - {region: emea, orders: 3, revenue: 104.90}
          - {region: amer, orders: 2, revenue: 86.60}
          - {region: apac, orders: 1, revenue: 54.50, coupon: null}
    regions:
      iterations:
        - {input: amer, output: 86.60}
        - {input: apac, output: 54.50}
        - {input: emea, output: 104.90}
    audit: {logs: "Trigger: periodic. Cleaning: success.\n"}
