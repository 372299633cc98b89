"""Pipelines. Flowbench collects the definitions and orders the datasets, and Spark computes each."""
