#include "core/workspace/compute/spark_warm_up.h"

#include "core/common/base/files.h"

#include <QDebug>
#include <QDir>
#include <QTimer>

namespace flowbench {

SparkWarmUp::SparkWarmUp(QString folder, InterpreterPool &interpreters, Engine &engine, QObject *parent)
    : QObject(parent), m_folder(std::move(folder)), m_interpreters(interpreters), m_engine(engine)
{
    QTimer::singleShot(0, this, &SparkWarmUp::startRound);
}

void SparkWarmUp::startRound()
{
    const bool isFirst = m_sandbox.id.isEmpty();
    m_sandbox.id = u"s%1"_s.arg(m_roundsLeft, 11, 16, QChar(u'0')); // The engine needs this form for a run's sandbox.
    m_sandbox.dataFolder = m_sandbox.workspaceFolder = m_folder + u'/' + m_sandbox.id;
    if (m_roundsLeft-- <= 0 || !makeFolder(m_sandbox.dataFolder)) {
        std::ignore = removeTree(m_folder);
        return deleteLater();
    }
    const QJsonObject code{{u"package_name"_s, u"flowbench_runtime.warm_up"_s},
                           {u"entry_point"_s, isFirst ? u"write_and_read"_s : u"write"_s}};
    TaskObserver &observer = *this;
    m_execution =
        std::make_unique<LocalExecution>(CodeTask{.settings = {{u"python_wheel_task"_s, code}}, .sandbox = m_sandbox},
                                         observer, m_interpreters, m_engine);
    m_execution->begin();
}

void SparkWarmUp::ended(const TaskEnd &end)
{
    m_execution.reset();
    if (end.error) {
        qWarning().noquote() << "Warming up has failed:" << end.error->message;
        stopAfterCurrentRound();
    }
    m_engine.describe(m_sandbox, [this, alive = QPointer(this)](const Result<SandboxContents> &) {
        if (!alive)
            return;
        m_engine.release(m_sandbox);
        QTimer::singleShot(0, this, &SparkWarmUp::startRound);
    });
}

} // namespace flowbench
