flowbench_layer(remote
    SOURCES
        pull.h
        remote_bundle.h
        statements.h
    PUBLIC flowbench_client flowbench_deploy flowbench_scenario
    PRIVATE flowbench_auth)
