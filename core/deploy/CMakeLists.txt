flowbench_layer(deploy
    SOURCES artifact_builds.cpp bundle_deploy.cpp deploy_plan.cpp deploy_state.cpp deployed_resource.cpp deployment.cpp
        libraries.cpp resource_calls.cpp resource_references.cpp workspace_files.cpp
    PUBLIC flowbench_bundle
    PRIVATE flowbench_client flowbench_jobs flowbench_runtime)
