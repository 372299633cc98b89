flowbench_layer(client
    SOURCES
        jobs_client.cpp
        local_workspace.cpp
        responses.cpp
        rest_client.cpp
        run_collector.cpp
    PUBLIC flowbench_jobs
    PRIVATE Qt6::Network)
