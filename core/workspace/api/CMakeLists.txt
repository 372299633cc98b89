flowbench_layer(api
    SOURCES
        databricks/databricks_front.cpp
        databricks/ipython_trace.cpp
        databricks/rate_limits.cpp
        databricks/run_answers.cpp
        dbt_artifacts.cpp
        identity_api.cpp
        job_settings.cpp
        jobs_api.cpp
        local_api.cpp
        notebook_export.cpp
        paging.cpp
        permissions.cpp
        pipelines_api.cpp
        run_json.cpp
        run_page.cpp
        runs_api.cpp
        workspace_server.cpp
    PUBLIC flowbench_assets flowbench_triggers
    PRIVATE flowbench_bundle)
