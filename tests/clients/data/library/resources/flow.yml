resources:
  jobs:
    returns:
      name: Returns
      schedule: {quartz_cron_expression: "0 0 6 * * ?", timezone_id: UTC}
      email_notifications: {on_failure: [desk@example.com]}
      parameters:
        - {name: books, default: "2"}
        - {name: branch, default: "${var.branch}"}
      environments:
        - environment_key: default
          spec: {environment_version: "4"}
      tasks:
        - task_key: count
          notebook_task: {notebook_path: ../src/count.py}
        - task_key: any_books
          depends_on: [{task_key: count}]
          condition_task: {op: GREATER_THAN, left: "{{tasks.count.values.books}}", right: "0"}
        - task_key: shelves
          depends_on: [{task_key: any_books, outcome: "true"}]
          for_each_task:
            inputs: "{{tasks.count.values.shelves}}"
            task:
              task_key: shelve
              notebook_task:
                notebook_path: ../src/echo.py
                base_parameters: {text: "Shelf {{input}}"}
        - task_key: receipt
          depends_on: [{task_key: any_books, outcome: "true"}]
          environment_key: default
          spark_python_task:
            python_file: ../src/receipt.py
            parameters: ["{{job.parameters.branch}}", "{{tasks.count.values.books}}"]
        - task_key: quiet_day
          depends_on: [{task_key: any_books, outcome: "false"}]
          notebook_task:
            notebook_path: ../src/echo.py
            base_parameters: {text: Nothing came back}

    delivery:
      name: Delivery
      trigger:
        file_arrival: {url: /Volumes/main/library/deliveries/}
      tasks:
        - task_key: announce
          notebook_task:
            notebook_path: ../src/echo.py
            base_parameters: {text: "{{job.trigger.type}} at {{job.trigger.file_arrival.location}}"}

    reminders:
      name: Reminders
      tasks:
        - task_key: send
          run_job_task:
            job_id: ${resources.jobs.letter.id}
            job_parameters: {text: Two books are overdue}

    letter:
      name: Letter
      parameters:
        - {name: text, default: ""}
      tasks:
        - task_key: write
          notebook_task: {notebook_path: ../src/echo.py}

    scanner:
      name: Scanner
      job_clusters:
        - job_cluster_key: small
          new_cluster: {spark_version: 15.4.x-scala2.12, node_type_id: small, num_workers: 2}
      tasks:
        - task_key: scan
          job_cluster_key: small
          max_retries: 2
          notebook_task:
            notebook_path: ../src/scan.py
            base_parameters: {attempt: "{{task.execution_count}}", jams: "1", seconds: "0"}
