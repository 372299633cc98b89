flowbench_tests(deploy SOURCES deployment_test.cpp LINK flowbench_deploy)
