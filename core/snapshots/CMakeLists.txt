flowbench_layer(snapshots
    SOURCES journal.cpp recorder.cpp restore.cpp rollback.cpp
    PUBLIC flowbench_base)
