#include "core/databricks/remote/remote_options.h"

#include "core/databricks/auth/profile.h"

namespace flowbench {

QString RemoteOptions::chosenWarehouse() const
{
    return warehouseId.isEmpty() ? profileNamed(profile).value_or(Profile()).value(u"warehouse_id") : warehouseId;
}

} // namespace flowbench
