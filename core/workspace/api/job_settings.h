#pragma once

#include "core/model/jobs/job.h"

// A job's settings as clients write them and as they read them back.
namespace flowbench {

/// Gives each field its type, since clients send numbers as text, and moves a task written at top level into `tasks`
/// under the key `ownTaskKey`. Refuses what the platform does beyond validateJob().
[[nodiscard]] Result<QJsonObject> readClientSettings(const QJsonObject &given, const QString &ownTaskKey);

/// What `jobs/update` makes of a job's settings.
[[nodiscard]] Result<QJsonObject> updatedSettings(const Job &job, QJsonObject changes, const QStringList &removals);

/// With the defaults that the platform fills in.
[[nodiscard]] QJsonObject settingsAsRead(const Job &job);

/// Whether its one task was written at top level, as in Jobs 2.0.
[[nodiscard]] bool hasSingleTaskFormat(const Job &job);

} // namespace flowbench
