flowbench_tests(review SOURCES review_test.cpp LINK flowbench_review)
