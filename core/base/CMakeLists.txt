flowbench_layer(base
    SOURCES
        archives.cpp
        background.h
        cache.cpp
        diagnostic.cpp
        endpoint.cpp
        files.cpp
        folders.cpp
        installation.cpp
        json.cpp
        nearest.cpp
        package_sources.cpp
        platform_$<IF:$<PLATFORM_ID:Darwin>,macos,linux>.cpp
        platform_posix.cpp
        process.cpp
        process_start.cpp
        result.h
        secret_text.cpp
        settings.cpp
        text.h
        tools.cpp
        version.cpp
        yaml.cpp
        yaml_errors.cpp
        yaml_parser.cpp
    PRIVATE yaml-cpp LibArchive::LibArchive
    PCH ${FLOWBENCH_COMMON_HEADERS})
set_source_files_properties(version.cpp PROPERTIES
    COMPILE_DEFINITIONS FLOWBENCH_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
