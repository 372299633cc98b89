flowbench_layer(runner
    SOURCES job_copies.cpp runner.cpp warm_up.cpp
    PUBLIC flowbench_scenario
    PRIVATE flowbench_client flowbench_deploy flowbench_history)
