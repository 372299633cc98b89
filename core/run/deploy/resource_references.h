#pragma once

#include "core/model/bundle/bundle.h"
#include "core/model/bundle/substitution.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

/// Resolves the `${...}` that loading leaves in a bundle: other resources' fields, and lookups.
class ResourceReferences {
public:
    ResourceReferences(const Bundle &bundle, ResourceIds ids);

    /// Leaves other kinds of reference unchanged. An error has no source location.
    [[nodiscard]] Result<QString> resolve(const QString &text, int depth = 0);
    /// Returns one warning for each stand-in id that resolve() has used.
    [[nodiscard]] QStringList warnings() const { return m_warnings; }
    [[nodiscard]] const QStringList &unknownIds() const { return m_unknownIds; }

private:
    [[nodiscard]] Result<QString> resourceField(const Substitution &reference, int depth);
    [[nodiscard]] QString placeholderId(const Substitution &reference);

    yaml::Node m_config;
    ResourceIds m_ids;
    QStringList m_warnings;
    QStringList m_unknownIds;
};

} // namespace flowbench
