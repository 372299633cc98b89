#pragma once

#include "core/model/jobs/job.h"

// A job's settings as clients write them and as they read them back.
namespace flowbench {

/// Converts each field to its type, since clients send numbers as text, and moves a top-level task into `tasks` under
/// the key `ownTaskKey`. Also applies the Databricks checks that validateJob() lacks.
[[nodiscard]] Result<QJsonObject> readClientSettings(const QJsonObject &given, const QString &ownTaskKey);

/// Returns the job's settings after a `jobs/update` with these changes and removals.
[[nodiscard]] Result<QJsonObject> updatedSettings(const Job &job, QJsonObject changes, const QStringList &removals);

/// Returns the job's settings with the defaults that Databricks fills in.
[[nodiscard]] QJsonObject settingsAsRead(const Job &job);

/// Returns whether the job's only task was written at top level, as in Jobs 2.0.
[[nodiscard]] bool hasSingleTaskFormat(const Job &job);

} // namespace flowbench
