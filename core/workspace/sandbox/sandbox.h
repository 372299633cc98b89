#pragma once

#include "core/common/base/secret_text.h"
#include "core/common/base/text.h"
#include "core/workspace/sandbox/snapshot_queue.h"

#include <QPointer>
#include <memory>
#include <optional>

namespace flowbench {

/// That of the sandbox in which other clients' jobs run.
inline constexpr QStringView lastingSandboxId = u"lasting";

/// The clock of a scenario that has `now`. It stands still while data is given, and runs from the job's start.
struct ScenarioClock {
    qint64 startMs = 0;
    std::optional<qint64> offsetMs; ///< From the real time, once it runs.
};

/// Where the data of one scenario run lives. It keeps runs apart; it is no security boundary.
struct Sandbox {
    QString id;              ///< Lower-case letters and digits.
    QString dataFolder;      ///< Holds tables, volumes and DBFS. Starts empty.
    QString workspaceFolder; ///< What tasks see as /Workspace.
    QString filePath;        ///< The bundle's `workspace.file_path`, to name its files in errors. May be empty.
    QStringList schemas;     ///< `catalog.schema` of those that the bundle declares, which are not "assumed".
    QStringList volumes;     ///< `catalog.schema.volume`, likewise.
    QString user = u"tester@example.com"_s;
    /// By scope. Every copy of the sandbox shares them, and only those of the lasting one reach the disk.
    std::shared_ptr<QMap<QString, TextMap>> secrets = std::make_shared<QMap<QString, TextMap>>();
    /// Hides those, and its token. One task may hand a secret to the next, so all share it.
    std::shared_ptr<SecretScrub> scrub = std::make_shared<SecretScrub>();
    /// When its tasks last called each route that the workspace lacks. Code may catch that error and go on.
    std::shared_ptr<QMap<QString, qint64>> missedRoutes = std::make_shared<QMap<QString, qint64>>();

    bool isStrict = false; ///< Nothing is supplied that was not given.
    bool allowsNetwork = false;
    QString token;                     ///< With which its tasks call the workspace.
    QString checkoutPath;              ///< The workspace folder that stands in for a job's `git_source`. May be empty.
    QString checkoutFilePath;          ///< Where the files of `filePath` are in that.
    QPointer<SnapshotQueue> snapshots; ///< Null unless they are kept.
    TextMap variables;                 ///< The scenario's `env`.
    std::shared_ptr<ScenarioClock> clock; ///< Null for the real time.

    [[nodiscard]] bool isLasting() const { return id == lastingSandboxId; }
    /// The real file behind a workspace path, with or without /Workspace in front. It may not exist.
    [[nodiscard]] QString workspaceFile(const QString &path) const;
    /// The file on this machine for a path that mountedPath() gives.
    [[nodiscard]] QString realPath(const QString &path) const;
    /// What its clock shows at that real time.
    [[nodiscard]] qint64 timeAt(qint64 realMs) const
    {
        return !clock ? realMs : clock->offsetMs ? realMs + *clock->offsetMs : clock->startMs;
    }

    void setSecrets(const QString &scope, const TextMap &values) const;

    /// Holds the /tmp and home folder of one job run, as the disk of its compute would.
    [[nodiscard]] QString diskFolder(qint64 jobRunId) const
    {
        return dataFolder + u"/disks/"_s + QString::number(jobRunId);
    }

    /// Where a dbt task leaves its `target` and `logs`.
    [[nodiscard]] QString dbtArtifactFolder(qint64 taskRunId) const
    {
        return dataFolder + u"/dbt/"_s + QString::number(taskRunId);
    }
    /// A folder that exists when the volume `catalog.schema.volume` was created, not assumed.
    [[nodiscard]] QString createdVolumeMark(const QString &volume) const
    {
        return dataFolder + u"/created-volumes/"_s + volume;
    }
};

} // namespace flowbench
