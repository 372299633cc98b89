resources:
  pipelines:
    order_history:
      name: Order history
      catalog: ${var.catalog}
      schema: ${resources.schemas.sales.name}
      serverless: true
      libraries:
        - glob:
            include: ../pipelines/**
      configuration:
        exports: /Volumes/${var.catalog}/${resources.schemas.sales.name}/reports/exports
        max_quantity: "50"

  alerts:
    weak_product:
      display_name: A product sells poorly
      warehouse_id: ${var.warehouse_id}
      query_text: SELECT revenue FROM ${var.catalog}.${resources.schemas.sales.name}.product_revenue
      evaluation:
        source: {name: revenue, aggregation: MIN}
        comparison_operator: LESS_THAN
        threshold:
          value: {double_value: 20}
      schedule:
        quartz_cron_schedule: 0 0 7 * * ?
        timezone_id: UTC
        pause_status: PAUSED

  jobs:
    reporting:
      name: Reporting
      environments:
        - environment_key: dbt
          spec:
            environment_version: "4"
            dependencies:
              - dbt-databricks
              - dbt-core<1.12
      tasks:
        - task_key: deliver
          notebook_task:
            notebook_path: ../notebooks/deliver.py
            base_parameters:
              source: ${workspace.file_path}/data/orders.csv
              exports: ${resources.pipelines.order_history.configuration.exports}

        - task_key: history
          depends_on:
            - task_key: deliver
          pipeline_task:
            pipeline_id: ${resources.pipelines.order_history.id}

        - task_key: models
          depends_on:
            - task_key: history
          environment_key: dbt
          dbt_task:
            project_directory: ../dbt
            warehouse_id: ${var.warehouse_id}
            catalog: ${var.catalog}
            schema: ${resources.schemas.sales.name}
            commands:
              - dbt build

        - task_key: weak_product
          depends_on:
            - task_key: models
          alert_task:
            alert_id: ${resources.alerts.weak_product.id}
            warehouse_id: ${var.warehouse_id}
            subscribers:
              - user_name: sales@example.com
