#pragma once

#include "core/workspace/data_api/catalog_editor.h"

namespace flowbench {

class Router;

/// Adds the `unity-catalog/...` routes for catalogs, schemas, tables and volumes.
void addCatalogApi(Router &router, const CatalogEditor &editor);

} // namespace flowbench
