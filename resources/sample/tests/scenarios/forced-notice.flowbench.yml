flowbench: 1
name: The notice branch leaves the orders alone
job: orders
force_conditions: {has_orders: false}
expect:
  tasks:
    clean: {state: EXCLUDED}
    no_orders: {state: SUCCESS}
