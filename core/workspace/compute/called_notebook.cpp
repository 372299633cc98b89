#include "core/workspace/compute/called_notebook.h"

#include "core/common/base/diagnostic.h"

namespace flowbench {

CalledNotebook::CalledNotebook(LocalExecution &caller, const QJsonObject &call,
                               std::function<void(const QJsonObject &)> done)
    : QObject(&caller), m_outer(caller.observer()), m_done(std::move(done))
{
    constexpr int longestTimeoutSeconds = 7 * 24 * 3600;
    m_timeout.setSingleShot(true);
    m_timeout.setInterval(std::chrono::seconds(std::clamp(call[u"timeout"].toInt(), 0, longestTimeoutSeconds)));
    connect(&m_timeout, &QTimer::timeout, this, [this] { reply({{u"error"_s, u"TIMEDOUT"_s}}); });
    m_execution =
        caller.forNotebook({{u"notebook_path"_s, call[u"path"]}, {u"base_parameters"_s, call[u"arguments"]}}, *this);
    QTimer::singleShot(0, m_execution.get(), &LocalExecution::begin);
}

void CalledNotebook::waiting(const QString &activity)
{
    m_timeout.stop();
    m_outer.waiting(activity);
}

void CalledNotebook::interrupt()
{
    if (m_execution)
        m_execution->interrupt();
}

void CalledNotebook::running()
{
    if (m_timeout.interval() > 0)
        m_timeout.start();
    m_outer.running();
}

void CalledNotebook::ended(const TaskEnd &end)
{
    QJsonObject answer{{u"unsupported"_s, end.fault == TaskEnd::Fault::Unsupported}};
    if (end.output)
        answer.insert(u"output", *end.output);
    if (end.error) {
        QStringList parts{u"FAILED"_s, SourceLocation{end.error->file, end.error->line}.text(), end.error->type,
                          end.error->message};
        parts.removeAll(QString());
        answer.insert(u"error", parts.join(u": "));
    }
    reply(answer);
}

void CalledNotebook::reply(const QJsonObject &answer)
{
    interrupt();
    m_timeout.stop();
    m_execution.reset();
    m_outer.running();
    m_done(answer);
    deleteLater();
}

} // namespace flowbench
