flowbench: 1
name: An empty day sends the notice
job: orders
params: {day: 2026-03-01}
expect:
  executed: [audit, has_orders, ingest, no_orders]
  tasks:
    has_orders: {outcome: false}
    no_orders:
      child:
        tasks:
          write: {output: No orders arrived on 2026-03-01.}
