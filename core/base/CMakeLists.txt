flowbench_layer(base
    SOURCES
        background.h
        diagnostic.cpp
        endpoint.cpp
        files.cpp
        folders.cpp
        json.cpp
        nearest.cpp
        process.cpp
        result.h
        text.h
        tools.cpp
    PRIVATE yaml-cpp
    PCH ${FLOWBENCH_COMMON_HEADERS})
