flowbench_layer(runner
    SOURCES
        attach.cpp
        code_changes.cpp
        continuation.cpp
        deployed_bundle.cpp
        given.cpp
        helper_runs.cpp
        job_copies.cpp
        kept_tables.cpp
        measured_lines.cpp
        record_view.cpp
        run_lineage.cpp
        run_origin.cpp
        run_site.cpp
        runner.cpp
        secrets.cpp
        snapshot_sandbox.cpp
        table_diff.cpp
        test_suite.cpp
        warm_up.cpp
    PUBLIC flowbench_auth flowbench_cleanup flowbench_exports flowbench_remote flowbench_review
    PRIVATE flowbench_runtime)
