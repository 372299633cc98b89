flowbench_tests(workspace
    SOURCES api_test.cpp pipelines_api_test.cpp scheduler_test.cpp scripted_workspace.cpp staged_tree_test.cpp triggers_test.cpp
    LINK flowbench_api flowbench_client)
