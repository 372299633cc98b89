flowbench_tests(bundle SOURCES loader_test.cpp synced_files_test.cpp LINK flowbench_bundle)
