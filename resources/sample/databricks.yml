bundle:
  name: shop

include:
  - resources/*.yml

artifacts:
  shop:
    type: whl
    build: uv build --wheel

variables:
  catalog:
    description: The catalog that holds the shop's tables
    default: shop_dev
  warehouse_id:
    description: The SQL warehouse. Any id works locally
    default: "0000000000000000"

targets:
  dev:
    mode: development
    default: true
  prod:
    mode: production
    workspace:
      root_path: /Workspace/Production/${bundle.name}
    variables:
      catalog: shop
