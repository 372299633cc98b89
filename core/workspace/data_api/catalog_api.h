#pragma once

#include "core/workspace/data_api/catalog_editor.h"

namespace flowbench {

class Router;

/// `unity-catalog/...`: catalogs, schemas, tables and volumes.
void addCatalogApi(Router &router, const CatalogEditor &editor);

} // namespace flowbench
