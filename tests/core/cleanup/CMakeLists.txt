flowbench_tests(cleanup
    SOURCES marks_test.cpp sql_types_test.cpp
    LINK flowbench_cleanup flowbench_remote)

# Lets the tests in tests/remote make each call on its own, and kill its caller.
add_executable(remote_driver remote_driver.cpp)
set_target_properties(remote_driver PROPERTIES FLOWBENCH_IS_TEST ON)
target_link_libraries(remote_driver PRIVATE flowbench_test_support flowbench_auth flowbench_cleanup flowbench_remote)
target_precompile_headers(remote_driver REUSE_FROM flowbench_test_support)
