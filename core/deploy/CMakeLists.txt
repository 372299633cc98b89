flowbench_layer(deploy
    SOURCES artifact_builds.cpp deployed_resource.cpp deployment.cpp libraries.cpp resource_references.cpp
    PUBLIC flowbench_bundle
    PRIVATE flowbench_jobs flowbench_runtime)
