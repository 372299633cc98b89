flowbench: 1
name: The bulk order is dropped, and a weak product raises the alert
job: reporting
expect:
  tasks:
    history:
      pipeline:
        datasets:
          valid_orders:
            rows: 8
            expectations: {retail_size: {passed: 8, failed: 1}}
    models: {dbt: {all_passed: true}}
    weak_product: {alert_state: TRIGGERED}
  notifications: [{recipient: sales@example.com, event: on_alert_triggered}]
