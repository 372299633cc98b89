flowbench_layer(history
    SOURCES comparable_runs.cpp coverage.cpp history.cpp kept_run.cpp path_data.cpp record_facts.cpp retention.cpp run_archive.cpp run_diff.cpp
        run_keeper.cpp stored_record.cpp
    PUBLIC flowbench_database flowbench_jobs flowbench_snapshots)
