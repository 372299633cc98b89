flowbench_layer(lineage
    SOURCES datasets.cpp event.cpp integrity.cpp lineage_log.cpp
    PUBLIC flowbench_jobs)
