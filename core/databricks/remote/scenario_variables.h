#pragma once

#include "core/model/scenario/scenario.h"
#include "core/run/deploy/deployment.h"

namespace flowbench {

using ResourceName = ResourceIds::key_type;

/// Returns the resources of any kind that a `${resources...}` in `settings` refers to.
[[nodiscard]] QList<ResourceName> resourcesNamedIn(const QJsonValue &settings);
/// Returns the resources that the scenario itself runs or refers to.
[[nodiscard]] QList<ResourceName> resourcesNamedBy(const Scenario &scenario);
/// Returns the resources that the scenario's run uses as deployed, without making a copy.
[[nodiscard]] QList<ResourceName> usedAsDeployed(const Scenario &scenario, const Bundle &bundle);

/// Returns the variables to pass to a deploy: those from the command line that do not contain `${scratch}`.
[[nodiscard]] TextMap deployVariables(const LoadOptions &options);
/// Returns a different value for every variable. A bundle loaded with these differs wherever a variable is used.
[[nodiscard]] TextMap otherValues(TextMap variables);

/// Applies a scenario's variables to the copy of a job that was deployed without them.
struct ScenarioVariables {
    Bundle wanted;  ///< The bundle loaded with the scenario's variables.
    Bundle without; ///< The bundle loaded with only the variables that a deploy gets.
    /// The bundle loaded with otherValues(). It is set when the values that the deploy used are unknown.
    std::optional<Bundle> probe;

    /// Fails if the variables change something that only a deploy could apply. Otherwise returns warnings.
    [[nodiscard]] Result<QStringList> check(const Scenario &scenario) const;
    /// Returns the deployed settings, with each value that depends on the variables taken from `wanted`.
    [[nodiscard]] QJsonObject appliedTo(const Resource &deployed) const;
};

} // namespace flowbench
