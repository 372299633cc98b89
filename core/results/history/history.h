#pragma once

#include "core/results/history/kept_run.h"

#include <QVariant>

namespace flowbench {

class Database;

enum class RunStatus { Running, Passed, NotPassed, CouldNotRun, Interrupted };

/// Such as `not_passed`.
[[nodiscard]] QString statusName(RunStatus status);
[[nodiscard]] QStringList statusNames();
[[nodiscard]] RunStatus statusOf(const RunRecord &finished);

struct TaskSummary {
    State state = State::Waiting;
    qint64 durationMs = 0;
    bool isReused = false;
};

/// What a list shows of a kept run.
struct RunSummary {
    QString id;
    qint64 madeMs = 0;
    qint64 durationMs = 0;
    QString job;
    QString name;
    RunStatus status = RunStatus::Running;
    QString bundleRoot;
    QString commit;
    RunLabels labels;
    qint64 bytes = 0;
    QByteArray packedTasks; ///< A long list reads few of them.
    QString workspace;
    bool isAttached = false;
    bool hasUncommittedEdits = false;

    [[nodiscard]] bool isRemote() const { return !workspace.isEmpty() && workspace != u"local"; }
    /// Of its first step.
    [[nodiscard]] QMap<QString, TaskSummary> tasks() const;
    /// The user's name for it, else the scenario's.
    [[nodiscard]] QString shownName() const { return labels.title.isEmpty() ? name : labels.title; }
};

/// What is empty holds for every run.
struct RunFilter {
    QString text; ///< Each word is in its id, name, note, job, commit, branch, parameters or errors.
    QString job;
    QString bundleRoot;
    std::optional<RunStatus> status;
    bool onlyPinned = false;
    int limit = -1;

    bool operator==(const RunFilter &) const = default;
};

/// Tells once of the history or the local workspace's state having been set aside as damaged.
[[nodiscard]] QStringList takeDamageNews();

/// The kept runs of the home folder. Every call blocks; use it on the thread that opened it.
class History {
public:
    /// Marks the runs whose program has gone as interrupted.
    [[nodiscard]] static Result<History> open();
    /// A file that is written whenever any process changes the history.
    [[nodiscard]] static QString changeMark();
    [[nodiscard]] static QString databaseFile();
    /// Whoever runs a run holds this lock until it is finished.
    [[nodiscard]] static QString lockFile(const QString &id);

    /// Newest first.
    [[nodiscard]] Result<QList<RunSummary>> list(const RunFilter &filter = {});
    /// `reference` is an id, its start or its end, a name that the user gave, or `last`.
    [[nodiscard]] Result<RunSummary> find(const QString &reference);
    /// Refuses a run that is still going on.
    [[nodiscard]] Result<RunSummary> findEnded(const QString &reference);
    [[nodiscard]] Result<KeptRun> load(const QString &reference);
    /// Those whose path starts with `prefix`.
    [[nodiscard]] Result<KeptFiles> files(const QString &id, const QString &prefix = {});

    /// Adds the run that `json` (of keptRunJson()) describes, or replaces all of it but its labels and earlier files.
    [[nodiscard]] Result<> save(const QJsonObject &json, RunStatus status, const KeptFiles &files = {});
    [[nodiscard]] Result<> label(const QString &id, const RunLabels &labels);
    /// Passes over a run that is going on.
    [[nodiscard]] Result<> remove(const QStringList &ids);

    [[nodiscard]] Result<qint64> bytesUsed();
    /// Of the runs without a pin, name or note, and other than `spared`: those kept before `keptBeforeMs`, and more
    /// until the rest fit `maxBytes` beside `excusedBytes`.
    [[nodiscard]] Result<QStringList> surplus(qint64 keptBeforeMs, qint64 maxBytes, const QString &spared,
                                              qint64 excusedBytes);

private:
    explicit History(std::shared_ptr<Database> database) : m_database(std::move(database)) {}
    [[nodiscard]] Result<> markAbandoned();
    [[nodiscard]] Result<> change(const std::function<Result<>()> &work);
    [[nodiscard]] Result<> addFiles(const QString &id, const KeptFiles &files);
    [[nodiscard]] Result<QList<RunSummary>> summaries(const QString &clauses, const QVariantList &values);

    std::shared_ptr<Database> m_database;
};

} // namespace flowbench
