#pragma once

#include "core/common/base/json.h"

#include <QDateTime>
#include <QProcessEnvironment>
#include <QUrl>

namespace flowbench {

/// What everything that one run creates says about itself.
struct OwnershipTags {
    QString id; ///< Random, and the same on all of it. Empty for a thing that is not Flowbench's.
    QString runId;
    QString owner;
    QString scenario;
    QString commit;
    QString ciLink;
    QDateTime expiry;

    /// Empty marks unless the tags that a sweep needs are all there.
    [[nodiscard]] static OwnershipTags fromTags(const QJsonObject &tags);
    /// In the alphabet that the host's cloud allows.
    [[nodiscard]] QJsonObject tags(const QUrl &host) const;
    /// The same unabridged, for people.
    [[nodiscard]] QString sentence() const;

    /// How the name of each job, pipeline and alert starts.
    [[nodiscard]] QString namePrefix() const;
    /// Unique for each `number`, and short enough for every kind of resource.
    [[nodiscard]] QString copyName(const QString &original, qsizetype number) const;
};

[[nodiscard]] QString tagValue(const QString &text, const QUrl &host);

/// As many of both as the platform allows. The marks that only inform give way first, and then the last of the
/// user's, whose keys go to `dropped`.
[[nodiscard]] QJsonObject mergedTags(QJsonObject users, QJsonObject ownership, QStringList &dropped);

/// The page of the run of GitHub Actions, GitLab CI or Azure Pipelines that this program is part of, if any.
[[nodiscard]] QString ciLink(const QProcessEnvironment &environment);

/// Lower-case letters, digits and `_`.
[[nodiscard]] QString slug(const QString &text);

} // namespace flowbench
