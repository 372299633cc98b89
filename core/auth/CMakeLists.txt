flowbench_layer(auth
    SOURCES
        azure.cpp
        browser_sign_in.cpp
        cli_tokens.cpp
        config_file.cpp
        keychain.cpp
        login.cpp
        oauth.cpp
        private_command.cpp
        profile.cpp
        profile_connection.cpp
        renewing_token.cpp
        sign_in.cpp
        sign_in_http.cpp
        stored_sign_in.cpp
        token_sources.cpp
        waiting.cpp
        workspace_address.cpp
    PUBLIC flowbench_client
    PRIVATE Qt6::Network Qt6::NetworkAuth)
