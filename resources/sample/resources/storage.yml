resources:
  schemas:
    sales:
      catalog_name: ${var.catalog}
      name: sales
  volumes:
    reports:
      catalog_name: ${var.catalog}
      schema_name: ${resources.schemas.sales.name}
      name: reports
