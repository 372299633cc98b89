flowbench_layer(history
    SOURCES kept_runs.cpp
    PUBLIC flowbench_jobs)
