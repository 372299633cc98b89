flowbench_layer(remote
    SOURCES
        pull.cpp
        remote_bundle.h
        sql_types.cpp
        statements.cpp
    PUBLIC flowbench_client flowbench_deploy flowbench_scenario
    PRIVATE flowbench_auth)
