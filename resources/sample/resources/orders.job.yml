resources:
  jobs:
    orders:
      name: Daily orders
      schedule:
        quartz_cron_expression: 0 30 5 * * ?
        timezone_id: UTC
      parameters:
        - name: day
          default: "2026-03-02"
        - name: catalog
          default: ${var.catalog}
        - name: schema
          default: ${resources.schemas.sales.name}
      environments:
        - environment_key: default
          spec:
            environment_version: "4"
            dependencies:
              - ../dist/*.whl

      tasks:
        - task_key: ingest
          notebook_task:
            notebook_path: ../notebooks/ingest.py
            base_parameters:
              source: ${workspace.file_path}/data/orders.csv

        - task_key: has_orders
          depends_on:
            - task_key: ingest
          condition_task:
            op: GREATER_THAN
            left: "{{tasks.ingest.values.row_count}}"
            right: "0"

        - task_key: clean
          depends_on:
            - task_key: has_orders
              outcome: "true"
          environment_key: default
          python_wheel_task:
            package_name: shop
            entry_point: clean
            named_parameters:
              max_quantity: "50"

        - task_key: revenue
          depends_on:
            - task_key: clean
          sql_task:
            warehouse_id: ${var.warehouse_id}
            file:
              path: ../sql/revenue.sql

        - task_key: regions
          depends_on:
            - task_key: clean
          for_each_task:
            inputs: "{{tasks.ingest.values.regions}}"
            concurrency: 2
            task:
              task_key: region_report
              notebook_task:
                notebook_path: ../notebooks/region_report.ipynb
                base_parameters:
                  region: "{{input}}"

        - task_key: no_orders
          depends_on:
            - task_key: has_orders
              outcome: "false"
          run_job_task:
            job_id: ${resources.jobs.sales_notice.id}
            job_parameters:
              message: No orders arrived on {{job.parameters.day}}.

        - task_key: audit
          depends_on:
            - task_key: revenue
            - task_key: regions
            - task_key: no_orders
          run_if: ALL_DONE
          environment_key: default
          spark_python_task:
            python_file: ../scripts/audit.py
            parameters:
              - "{{job.parameters.catalog}}.{{job.parameters.schema}}.audit"
              - "{{job.trigger.type}}"
              - "{{tasks.clean.result_state}}"
