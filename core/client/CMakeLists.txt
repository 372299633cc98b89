flowbench_layer(client
    SOURCES
        client_run.cpp
        dbt_archive.cpp
        dbt_progress.cpp
        jobs_client.cpp
        lineage_outlet.cpp
        local_workspace.cpp
        network.cpp
        pipeline_follower.cpp
        responses.cpp
        rest_client.cpp
        run_collector.cpp
        workspace_overview.cpp
    PUBLIC flowbench_jobs
    PRIVATE Qt6::Network)
