flowbench_layer(auth
    SOURCES
        sign_in.h
    PUBLIC flowbench_client)
