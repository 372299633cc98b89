flowbench_layer(api
    SOURCES
        dbt_artifacts.cpp
        identity_api.cpp
        jobs_api.cpp
        local_api.cpp
        pipelines_api.cpp
        run_json.cpp
        workspace_server.cpp
    PUBLIC flowbench_assets flowbench_triggers)
