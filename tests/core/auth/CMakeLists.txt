flowbench_tests(auth
    SOURCES connecting_test.cpp renewing_token_test.cpp
    LINK flowbench_auth flowbench_api)
add_dependencies(auth_tests flowbench-keychain)
