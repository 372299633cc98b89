flowbench_layer(database
    SOURCES database.cpp
    PUBLIC flowbench_base
    PRIVATE Qt6::Sql)
