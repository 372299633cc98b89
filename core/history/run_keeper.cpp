#include "core/history/run_keeper.h"

#include "core/base/secret_text.h"
#include "core/history/retention.h"

#include <QElapsedTimer>

namespace flowbench {

namespace {

void addArtifacts(KeptFiles &files, const QString &folder, const TaskRecord &task)
{
    for (const KeptFiles artifacts = task.dbt ? task.dbt->artifacts : KeptFiles();
         const QString &path : artifacts.keys())
        files.insert(folder + u'/' + path, artifacts[path]);
    for (qsizetype index = 0; index < task.iterations.size(); ++index)
        addArtifacts(files, folder + u'/' + QString::number(index), task.iterations[index]);
    for (const QString &key : task.child ? task.child->tasks.keys() : QStringList())
        addArtifacts(files, folder + u'/' + key, task.child->tasks[key]);
}

/// Task values are JSON text, in which a secret may be spelt with escapes.
QStringList withJsonSpellings(const QStringList &secrets)
{
    QStringList all = searchableSecrets(secrets);
    for (const QString &secret : QStringList(all))
        all.append(QString::fromUtf8(compactJson(secret)).sliced(1).chopped(1));
    all.removeDuplicates();
    return searchableSecrets(all);
}

} // namespace

RunKeeper::RunKeeper(KeptRun run, const KeptFiles &code, const QStringList &secrets)
    : m_run(std::move(run)), m_secrets(withJsonSpellings(secrets)), m_history(History::open()),
      m_lock(History::lockFile(m_run.record.id))
{
    m_lock.setStaleLockTime(0);
    if (m_history && !m_lock.tryLock())
        m_history = fail(Error::Kind::Io, Tr::tr("Cannot write %1.").arg(m_lock.fileName()));
    if (const Result<> saved = save(RunStatus::Running, code); !saved)
        m_history = fail(saved.error());
}

RunKeeper::~RunKeeper()
{
    if (m_hasBegun && !m_isFinished)
        std::ignore = save(RunStatus::Interrupted, {});
    m_lock.unlock();
    if (!m_hasBegun && m_history)
        std::ignore = m_history->remove({m_run.record.id});
}

void RunKeeper::update(const RunRecord &record)
{
    constexpr int restFactor = 20;
    constexpr qsizetype fewTasks = 50;
    m_hasBegun = true;
    m_run.record = record;
    QList<State> states;
    for (const TaskRecord &task : record.latest().tasks)
        states.append(task.state);
    if (!m_pause.hasExpired() || std::exchange(m_savedStates, states) == states)
        return;
    QElapsedTimer timer;
    timer.start();
    std::ignore = save(RunStatus::Running, {});
    if (states.size() > fewTasks)
        m_pause.setRemainingTime(timer.elapsed() * restFactor);
}

Result<> RunKeeper::finish(const RunRecord &record, const KeptFiles &inherited)
{
    m_hasBegun = m_isFinished = true;
    m_run.record = record;
    KeptFiles files = inherited;
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        for (const auto &[key, task] : record.step(step).tasks.asKeyValueRange())
            addArtifacts(files, dbtFolder(step, key), task);
    }
    return save(statusOf(record), files).map([this] {
        m_lock.unlock();
        // What is left over goes after a later run.
        std::ignore = prune(*m_history, Retention::read(), m_run.record.id);
    });
}

Result<> RunKeeper::save(RunStatus status, KeptFiles files)
{
    if (!m_history)
        return fail(m_history.error());
    for (QByteArray &content : files) {
        const QString text = QString::fromUtf8(content);
        if (const QString clean = withoutSecrets(text, m_secrets); clean != text)
            content = clean.toUtf8();
    }
    const QJsonValue json =
        mapTexts(keptRunJson(m_run), [this](const QString &text, const JsonPath &path) -> QJsonValue {
            // A secret may happen to be a word that Flowbench reads back.
            static const QStringList own{u"id"_s, u"state"_s, u"result"_s, u"type"_s, u"job"_s};
            const bool isOwn = own.contains(path.last()) && path.first() == u"record" && !path.contains(u"values")
                               && !path.contains(u"parameters") && !path.contains(u"failures");
            return isOwn ? text : withoutSecrets(text, m_secrets);
        });
    return m_history->save(json.toObject(), status, files);
}

} // namespace flowbench
