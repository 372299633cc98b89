flowbench_layer(client
    SOURCES
        attempts.cpp
        client_run.cpp
        dbt_archive.cpp
        dbt_progress.cpp
        exchange.cpp
        jobs_client.cpp
        known_values.cpp
        lineage_outlet.cpp
        local_workspace.cpp
        network.cpp
        notebook_model.cpp
        pacer.cpp
        pipeline_follower.cpp
        polled_attempt.cpp
        polled_tree.cpp
        responses.cpp
        rest_client.cpp
        retries.cpp
        run_collector.cpp
        run_links.cpp
        run_pages.cpp
        run_poller.cpp
        workspace_overview.cpp
    PUBLIC flowbench_jobs
    PRIVATE Qt6::Network)
