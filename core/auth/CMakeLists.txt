flowbench_layer(auth
    SOURCES
        config_file.cpp
        profile.cpp
        sign_in.cpp
        token_sources.cpp
        workspace_address.cpp
    PUBLIC flowbench_client)
