<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flowbench-scenario">
    <comment>Flowbench scenario</comment>
    <comment xml:lang="de">Flowbench-Szenario</comment>
    <sub-class-of type="application/x-yaml"/>
    <icon name="app.flowbench.Flowbench"/>
    <glob pattern="*.flowbench.yml" weight="60"/>
    <glob pattern="*.flowbench.yaml" weight="60"/>
  </mime-type>
  <mime-type type="application/x-flowbench-run">
    <comment>Flowbench run archive</comment>
    <comment xml:lang="de">Archiv eines Flowbench-Laufs</comment>
    <sub-class-of type="application/x-compressed-tar"/>
    <icon name="app.flowbench.Flowbench"/>
    <glob pattern="*.flowbench.tgz" weight="60"/>
  </mime-type>
  <mime-type type="application/x-databricks-bundle">
    <comment>Databricks bundle</comment>
    <comment xml:lang="de">Databricks-Bundle</comment>
    <sub-class-of type="application/x-yaml"/>
    <glob pattern="databricks.yml" weight="60"/>
    <glob pattern="databricks.yaml" weight="60"/>
  </mime-type>
</mime-info>
