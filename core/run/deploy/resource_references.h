#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/bundle/substitution.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

/// Resolves the `${...}` that loading leaves in a bundle: other resources' fields, and lookups.
class ResourceReferences {
public:
    ResourceReferences(const Bundle &bundle, ResourceIds ids);

    /// Other references stay. The error has no place.
    [[nodiscard]] Result<QString> resolve(const QString &text, int depth = 0);
    /// A sentence for each stand-in id that was given out.
    [[nodiscard]] QStringList warnings() const { return m_warnings; }
    [[nodiscard]] const QStringList &unknownIds() const { return m_unknownIds; }

private:
    [[nodiscard]] Result<QString> resourceField(const Substitution &reference, int depth);
    [[nodiscard]] QString standInId(const Substitution &reference);

    yaml::Node m_config;
    ResourceIds m_ids;
    QStringList m_warnings;
    QStringList m_unknownIds;
};

} // namespace flowbench
