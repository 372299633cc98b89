set(tables ${CMAKE_CURRENT_SOURCE_DIR}/api_fields.txt ${CMAKE_CURRENT_SOURCE_DIR}/bundle_fields.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
file(READ api_fields.txt api_fields)
file(READ bundle_fields.txt bundle_fields)
file(CONFIGURE OUTPUT field_table.inc CONTENT "uR\"table(@api_fields@@bundle_fields@)table\"\n" @ONLY)

flowbench_layer(bundle
    SOURCES
        access.cpp
        artifacts.cpp
        bundle.cpp
        config_files.cpp
        conform.cpp
        field_types.cpp
        git_details.cpp
        glob.cpp
        ignore_rules.cpp
        interpolation.cpp
        lint.cpp
        loader.cpp
        local_paths.cpp
        merge.cpp
        notebooks.cpp
        presets.cpp
        project_environment.cpp
        python_resources.cpp
        resource_defaults.cpp
        substitution.cpp
        sync.cpp
        synced_files.cpp
        targets.cpp
        tree.cpp
        trust.cpp
        variables.cpp
        workspace_paths.cpp
    PUBLIC flowbench_base)
target_include_directories(flowbench_bundle PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
