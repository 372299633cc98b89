#pragma once

#include "core/run/deploy/deployment.h"
#include "core/model/scenario/scenario.h"

namespace flowbench {

using ResourceName = ResourceIds::key_type;

/// The resources of any kind that `${resources...}` names in `settings`.
[[nodiscard]] QList<ResourceName> resourcesNamedIn(const QJsonValue &settings);
/// Those that the scenario itself runs or names.
[[nodiscard]] QList<ResourceName> resourcesNamedBy(const Scenario &scenario);
/// Of all that its run uses, those that get no copy.
[[nodiscard]] QList<ResourceName> usedAsDeployed(const Scenario &scenario, const Bundle &bundle);

/// The variables that a deploy is given: those of the command line, unless they hold one run's `${scratch}`.
[[nodiscard]] TextMap deployVariables(const LoadOptions &options);
/// Other values for all of them. A bundle loaded with these differs wherever one of them is used.
[[nodiscard]] TextMap otherValues(TextMap variables);

/// Brings a scenario's variables into the copy of a job that was deployed without them.
struct ScenarioVariables {
    Bundle wanted;  ///< Loaded with them.
    Bundle without; ///< Loaded as for a deploy.
    /// Loaded with otherValues(), when nobody knows which values the deploy had.
    std::optional<Bundle> probe;

    /// Refuses what only another deploy could change. Gives warnings.
    [[nodiscard]] Result<QStringList> check(const Scenario &scenario) const;
    /// Takes from `wanted` each value that depends on the variables.
    [[nodiscard]] QJsonObject appliedTo(const Resource &deployed) const;
};

} // namespace flowbench
