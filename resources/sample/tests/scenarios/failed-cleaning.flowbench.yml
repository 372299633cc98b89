flowbench: 1
name: The audit hears of a failed cleaning
job: orders
trigger: {type: periodic}
stubs:
  ingest:
    values: {row_count: 3, regions: [emea]}
  clean: {fail_attempts: all}
expect:
  result: SUCCESS_WITH_FAILURES
  tasks:
    revenue: {state: UPSTREAM_FAILED}
    audit:
      logs: {$contains: "Cleaning: failed"}
