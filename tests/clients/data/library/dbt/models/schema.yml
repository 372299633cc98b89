models:
  - name: readers
    columns:
      - name: reader
        data_tests: [not_null, unique]
