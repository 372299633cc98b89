resources:
  schemas:
    desk: {catalog_name: main, name: desk}

  pipelines:
    catalogue:
      name: Catalogue
      catalog: main
      schema: ${resources.schemas.desk.name}
      serverless: true
      configuration: {copies: "3"}
      libraries:
        - file: {path: ../src/catalogue.py}

  alerts:
    overdue:
      display_name: Too many overdue books
      warehouse_id: any
      query_text: SELECT 12 AS books
      evaluation:
        source: {name: books}
        comparison_operator: GREATER_THAN
        threshold: {value: {double_value: 10}}
      schedule: {quartz_cron_schedule: "0 0 7 * * ?", timezone_id: UTC, pause_status: PAUSED}

  jobs:
    fines:
      name: Fines
      parameters:
        - {name: schema, default: "main.${resources.schemas.desk.name}"}
        - {name: free_days, default: "14"}
      tasks:
        - task_key: import_loans
          notebook_task: {notebook_path: ../src/import_loans.py}
        - task_key: charge
          depends_on: [{task_key: import_loans}]
          notebook_task: {notebook_path: ../src/charge.py}
        - task_key: any_fines
          depends_on: [{task_key: charge}]
          condition_task: {op: GREATER_THAN, left: "{{tasks.charge.values.fines}}", right: "0"}
        - task_key: totals
          depends_on: [{task_key: any_fines, outcome: "true"}]
          sql_task:
            warehouse_id: any
            file: {path: ../src/totals.sql}

    watch:
      name: Watch
      tasks:
        - task_key: saved
          sql_task:
            warehouse_id: any
            query: {query_id: "${var.saved_query}"}
        - task_key: overdue
          alert_task: {alert_id: "${resources.alerts.overdue.id}", warehouse_id: any}

    stocktake:
      name: Stocktake
      tasks:
        - task_key: refresh
          pipeline_task: {pipeline_id: "${resources.pipelines.catalogue.id}"}

    models:
      name: Models
      environments:
        - environment_key: dbt
          spec:
            environment_version: "4"
            dependencies: [dbt-databricks, dbt-core<1.12]
      tasks:
        - task_key: build
          environment_key: dbt
          dbt_task:
            project_directory: ../dbt
            warehouse_id: any
            catalog: main
            schema: ${resources.schemas.desk.name}
            commands: [dbt build]
