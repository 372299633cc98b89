#!/bin/sh
# Spark starts this for the Python workers that ignore the session's setting. Their connection names their task.
case $SPARK_CONNECT_LOCAL_URL in
*user_id=*)
    task=${SPARK_CONNECT_LOCAL_URL#*user_id=}
    exec "$FLOWBENCH_WORKER_LAUNCHERS/${task%%;*}" "$@"
    ;;
esac
echo "Flowbench cannot run Python data sources, or a UDTF's analyze(), locally yet." >&2
exit 1
