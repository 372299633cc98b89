flowbench: 1
name: The bulk order is dropped, and a weak product raises the alert
job: reporting
# dbt and the alert read the pipeline's own schema, so a copy of it would leave them stale tables.
pipelines: deployed
refresh: {full_refresh: true}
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
