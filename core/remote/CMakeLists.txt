flowbench_layer(remote
    SOURCES
        cli_deploy.cpp
        compute_choice.cpp
        deployed_settings.cpp
        deployment_record.cpp
        drift.cpp
        lookups.cpp
        pull.cpp
        remote_bundle.cpp
        run_as.cpp
        scenario_variables.cpp
        settings_changes.cpp
        sql_types.cpp
        statements.cpp
        workspace_loader.cpp
    PUBLIC flowbench_client flowbench_deploy flowbench_scenario
    PRIVATE flowbench_auth)
