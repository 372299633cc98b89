sources:
  - name: history
    schema: "{{ target.schema }}"
    tables:
      - name: daily_sales

models:
  - name: product_revenue
    columns:
      - name: product
        data_tests: [unique]
      - name: category
        data_tests: [not_null]
