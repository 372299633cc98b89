# These are users' projects. Their suites run in a pytest of their own.
collect_ignore_glob = ["*"]
