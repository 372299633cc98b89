bundle:
  name: library

include:
  - resources/*.yml

variables:
  branch:
    default: north
  saved_query:
    default: none

targets:
  test:
    default: true
    mode: development
    workspace:
      # Never contacted: the stand-in deploys to the local workspace whatever a target names.
      host: https://library.invalid
