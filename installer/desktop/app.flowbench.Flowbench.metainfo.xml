<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.flowbench.Flowbench</id>
  <name>Flowbench</name>
  <summary>Test Databricks Lakeflow jobs on your own machine</summary>
  <summary xml:lang="de">Lakeflow-Jobs von Databricks auf dem eigenen Rechner testen</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Open a bundle, see its task graph, and disable tasks, change parameters or force conditions. Flowbench runs the
      unchanged job in seconds on a local Apache Spark and Delta Lake, or on Databricks when you ask.
    </p>
    <p>Keep and compare runs, and save a good one as a test for CI.</p>
  </description>
  <launchable type="desktop-id">app.flowbench.Flowbench.desktop</launchable>
  <provides>
    <binary>flowbench-gui</binary>
    <mediatype>application/x-flowbench-scenario</mediatype>
    <mediatype>application/x-flowbench-run</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
