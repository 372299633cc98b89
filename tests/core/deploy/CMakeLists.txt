flowbench_tests(deploy
    SOURCES compute_choice_test.cpp deployment_test.cpp lookups_test.cpp remote_bundle_test.cpp run_as_test.cpp
        scenario_variables_test.cpp
    LINK flowbench_deploy flowbench_remote flowbench_api)
