#include "core/scenario/scenario.h"

namespace flowbench {

SourceLocation ScenarioPlaces::locate(JsonPath path) const
{
    while (!path.isEmpty() && !m_places.contains(path))
        path.removeLast();
    return m_places.value(path);
}

} // namespace flowbench
