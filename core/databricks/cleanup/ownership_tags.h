#pragma once

#include "core/common/base/json.h"

#include <QDateTime>
#include <QProcessEnvironment>
#include <QUrl>

namespace flowbench {

/// The tags on every resource that a run creates. They say who made it and when it expires.
struct OwnershipTags {
    QString id; ///< Random, and shared by all of a run's resources. Empty for a resource that is not Flowbench's.
    QString runId;
    QString owner;
    QString scenario;
    QString commit;
    QString ciLink;
    QDateTime expiry;

    /// Returns an empty object unless the id, owner and expiry, which a sweep needs, are all present.
    [[nodiscard]] static OwnershipTags fromTags(const QJsonObject &tags);
    /// Returns the tags, limited to the characters that the host's cloud allows.
    [[nodiscard]] QJsonObject tags(const QUrl &host) const;
    /// Returns the owner, scenario, expiry, commit and CI link as readable text for a description.
    [[nodiscard]] QString sentence() const;

    /// Returns the prefix of the name of each job, pipeline and alert of the run.
    [[nodiscard]] QString namePrefix() const;
    /// Returns a name that is unique for each `number`, and short enough for every kind of resource.
    [[nodiscard]] QString copyName(const QString &original, qsizetype number) const;
};

[[nodiscard]] QString tagValue(const QString &text, const QUrl &host);

/// Merges both sets within Databricks' tag limit. Purely informative ownership tags are dropped first, and then the
/// user's last tags, whose keys are added to `dropped`.
[[nodiscard]] QJsonObject mergedTags(QJsonObject users, QJsonObject ownership, QStringList &dropped);

/// Returns the URL of the current GitHub Actions, GitLab CI or Azure Pipelines run, or an empty string.
[[nodiscard]] QString ciLink(const QProcessEnvironment &environment);

/// Returns the text in lower case, with `_` for each run of characters other than a-z and 0-9.
[[nodiscard]] QString slug(const QString &text);

} // namespace flowbench
