resources:
  jobs:
    sales_notice:
      name: Notice to the sales team
      parameters:
        - name: message
          default: This is a test.
      tasks:
        - task_key: write
          notebook_task:
            notebook_path: ../notebooks/notice.py
