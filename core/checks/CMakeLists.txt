flowbench_layer(checks
    SOURCES checks.cpp code_checks.cpp graph_checks.cpp reports.cpp rules.cpp setting_checks.cpp
    PUBLIC flowbench_bundle
    PRIVATE flowbench_deploy flowbench_jobs flowbench_runtime)
