#include "core/run/runner/kept_tables.h"

#include "core/run/runner/snapshot_sandbox.h"

#include <QRegularExpression>
#include <QThreadPool>

namespace flowbench {

KeptTables::KeptTables(QString run, qsizetype step, QString task)
    : m_run(std::move(run)), m_step(step), m_task(std::move(task))
{
}

KeptTables::~KeptTables()
{
    if (m_sandbox)
        QThreadPool::globalInstance()->start([sandbox = m_sandbox.release()] { delete sandbox; });
}

Result<RunRecord> KeptTables::answer(const TextMap &queries, const std::stop_token &stop)
{
    const std::scoped_lock turn(m_turn);
    if (!m_sandbox) {
        const SnapshotPlace place = TRY(snapshotOf(m_run, m_step, m_task));
        m_sandbox = TRY(SnapshotSandbox::create({{QString(), place}}, stop));
    }
    RunRecord record;
    const Result<> asked = m_sandbox->use([&](HelperRuns &helpers) { return helpers.query(queries, record); },
                                          [](const QString &) {}, stop);
    if (!asked) {
        // The workspace may have ended since, so the next query starts anew.
        if (asked.error().kind != Error::Kind::Cancelled)
            m_sandbox.reset();
        return fail(asked.error());
    }
    return record;
}

Result<RowSet> KeptTables::query(const QString &sql, const std::stop_token &stop)
{
    const QString name = u"console"_s;
    const RunRecord record = TRY(answer({{name, sql}}, stop));
    if (!record.queries.contains(name))
        return badInput(record.failures.value(0).actual.toString());
    return record.queries.value(name);
}

QString quotedSqlName(QString name)
{
    static const QRegularExpression plain(uR"(\A(?!\d+([DFLSY]|BD|E\d+)?\z)\w+\z)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return name.contains(plain) ? name : u'`' + name.replace(u'`', u"``"_s) + u'`';
}

QString quotedSqlText(QString text)
{
    return u'\'' + text.replace(u'\\', u"\\\\"_s).replace(u'\'', u"\\'"_s) + u'\'';
}

QString quotedTableName(const QString &name)
{
    QStringList parts = name.split(u'.');
    for (QString &part : parts)
        part = quotedSqlName(part);
    return parts.join(u'.');
}

QString queryForAllOf(const QString &name)
{
    return u"SELECT * FROM "_s
           + (name.contains(u'/') ? u"read_files(%1)"_s.arg(quotedSqlText(name)) : quotedTableName(name));
}

} // namespace flowbench
