flowbench_layer(api
    SOURCES
        http_server.cpp
        identity_api.cpp
        jobs_api.cpp
        local_api.cpp
        router.cpp
        run_json.cpp
        workspace_server.cpp
    PUBLIC flowbench_scheduler
    PRIVATE Qt6::HttpServer)
