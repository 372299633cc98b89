flowbench_tests(client
    SOURCES client_test.cpp dbt_archive_test.cpp pipeline_follower_test.cpp rest_client_test.cpp run_poller_test.cpp
    LINK flowbench_client flowbench_api)

# The recordings are not part of the project: FLOWBENCH_RECORDINGS names their folder.
flowbench_tests(recordings UNLISTED
    SOURCES recordings_test.cpp
    LINK flowbench_client flowbench_api)
