#include "core/common/base/version.h"

namespace flowbench {

QString flowbenchVersion()
{
    return QString::fromLatin1(FLOWBENCH_VERSION);
}

} // namespace flowbench
