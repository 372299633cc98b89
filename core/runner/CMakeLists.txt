flowbench_layer(runner
    SOURCES given.cpp helper_runs.cpp job_copies.cpp kept_data.cpp record_view.cpp run_site.cpp runner.cpp secrets.cpp
            warm_up.cpp
    PUBLIC flowbench_scenario
    PRIVATE flowbench_client flowbench_deploy flowbench_history flowbench_runtime)
