#pragma once

#include "core/common/base/secret_text.h"
#include "core/results/history/history.h"

#include <QDeadlineTimer>
#include <QLockFile>

namespace flowbench {

/// Keeps one run from before it starts, so that a kill at any moment leaves it readable. All that it stores is
/// without `secrets`. A run that is not finished is left as interrupted or, if it never began, removed. Blocks.
class RunKeeper {
public:
    RunKeeper(KeptRun run, const KeptFiles &code, SecretScrub secrets);
    ~RunKeeper();
    Q_DISABLE_COPY_MOVE(RunKeeper)

    /// Whether the run has its place in the history. If not, finish() says why.
    [[nodiscard]] bool isKeeping() const { return m_history.has_value(); }
    /// Stores the record when a task has started or ended. For a large job it skips some, to spare the run's time.
    void update(const RunRecord &record);
    /// `inherited` are the files of the tasks that it reuses. It then applies the retention, and gives sentences on
    /// what that did.
    [[nodiscard]] Result<QStringList> finish(const RunRecord &record, const KeptFiles &inherited);

    /// The record as it is kept, which is also what reports may show.
    [[nodiscard]] RunRecord withoutSecrets(const RunRecord &record) const;

private:
    [[nodiscard]] Result<> save(RunStatus status, KeptFiles files);

    KeptRun m_run;
    SecretScrub m_secrets;
    Result<History> m_history;
    QLockFile m_lock;
    QList<State> m_savedStates;
    QDeadlineTimer m_pause{0};
    bool m_hasBegun = false;
    bool m_isFinished = false;
};

} // namespace flowbench
