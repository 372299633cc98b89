# Quartz and the class that asks it, in lib/flowbench/cron. The compiler is a module of Java's runtime.
set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cron)
file(MAKE_DIRECTORY ${folder})
file(CREATE_LINK ${QUARTZ_JAR} ${folder}/quartz.jar SYMBOLIC)
add_custom_command(OUTPUT ${folder}/CronTimes.class
    COMMAND ${Java_JAVA_EXECUTABLE} -m jdk.compiler/com.sun.tools.javac.Main -source 11 -target 11 -XDstringConcat=inline
        -Xlint:all,-options,-path -Werror -cp ${QUARTZ_JAR} -d ${folder} ${CMAKE_CURRENT_SOURCE_DIR}/CronTimes.java
    DEPENDS CronTimes.java
    VERBATIM)
add_custom_target(flowbench_cron DEPENDS ${folder}/CronTimes.class)
