#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

namespace flowbench {

/// Of a kept run's JSON, in the history and in archives.
inline constexpr int keptRunFormatVersion = 1;

/// What a run was made from.
struct RunOrigin {
    qint64 madeMs = 0;
    QString bundleName;
    QString bundleRoot;
    QString syncRoot;
    QString filePath; ///< Where tasks saw the sync root.
    QString target;
    QString commit;
    QString branch;
    QString scenario;        ///< As YAML, with its folder's defaults.
    QJsonObject job;         ///< As the bundle had it.
    QJsonObject settings;    ///< The copy's, with references to other resources as they were written.
    QJsonObject resources;   ///< Likewise of the pipelines, alerts and other jobs, by `kind.key`.
    QJsonArray parameters;   ///< For each step, what `run-now` was given.
    QString givenDigest;     ///< Of all data that the scenario gave.
    QStringList stepDigests; ///< For each step, of all that the scenario says of it.
    TextMap codeDigests;     ///< Of the synced files, by path below the sync root.
    TextMap givenParts;      ///< A digest for each table that a step gives, and one for the rest of its data.
    bool hasUncommittedEdits = false;
};

/// What the user has said of a run.
struct RunLabels {
    QString title;
    QString note;
    bool isPinned = false;
};

struct KeptRun {
    RunRecord record;
    RunOrigin origin;
    RunLabels labels;
};

/// A run's code and dbt artifacts, by path.
using KeptFiles = QMap<QString, QByteArray>;
inline constexpr QStringView keptCodeFolder = u"code/";
[[nodiscard]] QString dbtFolder(qsizetype step, const QString &task);

/// Without its labels.
[[nodiscard]] QJsonObject keptRunJson(const KeptRun &run);
/// Refuses a newer format.
[[nodiscard]] Result<KeptRun> readKeptRun(const QByteArray &json);

/// Ends what had not ended when its program was killed.
void markInterrupted(RunRecord &record);

/// Ids sort by the time they were made.
[[nodiscard]] QString newRunId();
[[nodiscard]] QString keptRunFolder(const QString &id);
[[nodiscard]] QString snapshotFolder(const QString &id);
/// The start of the commit's id, with a mark when the bundle had edits beyond it.
[[nodiscard]] QString commitLabel(const QString &commit, bool hasUncommittedEdits);

[[nodiscard]] QString digestOf(const QByteArray &content);

} // namespace flowbench
