find_library(HTTP_PARSER_LIBRARY http_parser REQUIRED)

flowbench_layer(rest
    SOURCES http_connection.cpp http_server.cpp router.cpp
    PUBLIC flowbench_sandbox
    PRIVATE Qt6::Network ${HTTP_PARSER_LIBRARY})
