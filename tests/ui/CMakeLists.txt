flowbench_tests(ui GUI
    SOURCES
        client_runs_test.cpp
        controls_test.cpp
        data_test.cpp
        debugging_test.cpp
        document_test.cpp
        doubts_test.cpp
        editing_test.cpp
        graph_test.cpp
        graph_views_test.cpp
        history_test.cpp
        idle_workspace_test.cpp
        language_test.cpp
        live_views_test.cpp
        open_shop.h
        opening_test.cpp
        reach_test.cpp
        recovery_test.cpp
        remote_choice_test.cpp
        remote_reading_test.cpp
        remote_runs_test.cpp
        remote_shop.cpp
        results_test.cpp
        running_test.cpp
        test_databricks.cpp
        testing_test.cpp
        timeline_test.cpp
        triggers_test.cpp
        window_driver.cpp
    LINK flowbench_api flowbench_compute flowbench_ui)

# The real window in a process of its own, for tests that kill it and benchmarks that time it.
add_executable(scripted_window scripted_window.cpp)
set_target_properties(scripted_window PROPERTIES FLOWBENCH_IS_TEST ON)
target_link_libraries(scripted_window PRIVATE flowbench_ui)
add_dependencies(ui_tests scripted_window)
