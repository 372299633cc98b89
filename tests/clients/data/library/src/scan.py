# Databricks notebook source
import time

time.sleep(int(dbutils.widgets.get("seconds")))
if int(dbutils.widgets.get("attempt")) <= int(dbutils.widgets.get("jams")):
    raise RuntimeError("the scanner jammed")
