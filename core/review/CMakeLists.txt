flowbench_layer(review
    SOURCES
        review.h
    PUBLIC flowbench_scenario)
