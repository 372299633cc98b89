flowbench_layer(client
    SOURCES
        dbt_archive.cpp
        dbt_progress.cpp
        jobs_client.cpp
        lineage_outlet.cpp
        local_workspace.cpp
        pipeline_follower.cpp
        responses.cpp
        rest_client.cpp
        run_collector.cpp
    PUBLIC flowbench_jobs
    PRIVATE Qt6::Network)
