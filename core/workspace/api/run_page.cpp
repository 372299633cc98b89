#include "core/workspace/api/run_page.h"

#include "core/common/base/endpoint.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_run.h"
#include "core/workspace/scheduler/tasks/redactor.h"

#include <QUrlQuery>

namespace flowbench {
namespace {

constexpr QStringView style =
    u":root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;max-width:60em;margin:2em auto;"
    "padding:0 1em}td,th{text-align:left;vertical-align:top;padding:.2em 1.5em .2em 0}"
    "pre{white-space:pre-wrap;overflow-wrap:anywhere;padding:.6em;background:#8882}";

QString tag(QStringView name, const QString &markup)
{
    return u"<%1>%2</%1>\n"_s.arg(name, markup);
}

/// Returns the escaped text inside the element `name`, or an empty string if the text is empty.
QString textIn(QStringView name, const QString &text)
{
    return text.isEmpty() ? QString() : tag(name, text.toHtmlEscaped());
}

QString linkTo(const Run &run, const QString &text)
{
    return u"<a href=\"%1\">%2</a>"_s.arg(runPageUrl(run).toHtmlEscaped(), text.toHtmlEscaped());
}

QString rowOf(QStringView cellTag, const QStringList &markups)
{
    QString row;
    for (const QString &markup : markups)
        row += tag(cellTag, markup);
    return tag(u"tr", row);
}

QString durationText(const Run &run)
{
    return hasEnded(run.state()) ? u"%1 s"_s.arg(static_cast<double>(run.endMs() - run.startMs()) / 1000, 0, 'f', 1)
                                 : QString();
}

QString tableOf(const TextMap &values)
{
    QString rows;
    for (const auto &[name, value] : values.asKeyValueRange())
        rows += rowOf(u"td", {name.toHtmlEscaped(), value.toHtmlEscaped()});
    return values.isEmpty() ? QString() : tag(u"h2", Tr::tr("Parameters")) + tag(u"table", rows);
}

/// Returns a table of the run's children: its tasks, its iterations, or the job run of a Run Job task.
QString innerRunsOf(const Run &run, const Redactor &redactor)
{
    QString rows;
    for (const Run *inner : run.findChildren<const Run *>(Qt::FindDirectChildrenOnly)) {
        const auto *attempt = qobject_cast<const TaskRun *>(inner);
        QString name = attempt ? attempt->task().key : qobject_cast<const JobRun *>(inner)->stored().job.name();
        if (attempt && attempt->results().detail.input)
            name += u' ' + redactor.redactedJson(*attempt->results().detail.input);
        const std::optional<TaskError> error = attempt ? attempt->results().detail.error : std::nullopt;
        rows += rowOf(u"td", {linkTo(*inner, name), attempt ? QString::number(attempt->attemptNumber() + 1) : QString(),
                              stateName(inner->state()), durationText(*inner),
                              (error ? errorSummary(*error) : inner->message()).toHtmlEscaped()});
    }
    const QString head =
        rowOf(u"th", {Tr::tr("Name"), Tr::tr("Attempt"), Tr::tr("State"), Tr::tr("Time"), Tr::tr("Message")});
    return rows.isEmpty() ? rows : tag(u"table", head + rows);
}

QString resultsOf(const TaskRun &run)
{
    const AttemptDetail &detail = run.results().detail;
    const auto section = [](const QString &title, const QString &text) {
        return text.isEmpty() ? text : tag(u"h2", title) + textIn(u"pre", text);
    };
    QString markup = textIn(u"p", detail.standIn) + section(Tr::tr("Warnings"), messagesOf(detail.notices).join(u'\n'))
                     + section(Tr::tr("Output"), run.results().output.value_or(QString()));
    if (detail.error)
        markup += section(Tr::tr("Error"), errorSummary(*detail.error) + u"\n\n"_s + detail.error->trace);
    return markup + section(Tr::tr("Log"), detail.logs);
}

QString pageOf(const Run &run, const QString &title, const QString &head, const QString &body)
{
    QStringList facts{stateName(run.state()), Tr::tr("run %1").arg(run.id()), durationText(run)};
    if (run.startMs() != 0)
        facts.insert(2, QDateTime::fromMSecsSinceEpoch(run.startMs(), Qt::UTC).toString(Qt::ISODate));
    facts.removeAll(QString());
    return u"<!DOCTYPE html>\n<html lang=\"en\">"_s
           + tag(u"head",
                 u"<meta charset=\"utf-8\">"_s + textIn(u"title", title) + tag(u"style", style.toString()) + head)
           + tag(u"body", textIn(u"h1", title) + textIn(u"p", facts.join(u" · ")) + textIn(u"p", run.message()) + body)
           + u"</html>\n"_s;
}

QString pathOf(const Run &run)
{
    const auto *attempt = qobject_cast<const TaskRun *>(&run);
    const JobRun &jobRun = attempt ? attempt->jobRun() : *qobject_cast<const JobRun *>(&run);
    return u"/jobs/%1/runs/%2"_s.arg(jobRun.stored().id).arg(run.id());
}

} // namespace

QString errorSummary(const TaskError &error)
{
    return error.type.isEmpty() ? error.message : (error.type + u": "_s + error.message).trimmed();
}

QString runPageUrl(const Run &run)
{
    const QString path = pathOf(run);
    return run.scheduler().workspaceUrl() + path + u"?signature="_s
           + QLatin1String(signatureOf(path, run.scheduler().linkKey()));
}

bool isRunPage(const QUrl &url)
{
    return url.path().startsWith(u"/jobs/");
}

QString attemptPage(const TaskRun &run, const QString &head)
{
    return pageOf(run, run.task().key, head, resultsOf(run));
}

HttpResponse runPage(const Scheduler &scheduler, const QUrl &url)
{
    if (!isSameToken(signatureOf(url.path(), scheduler.linkKey()),
                     QUrlQuery(url).queryItemValue(u"signature"_s).toLatin1()))
        return refusal(403, u"PERMISSION_DENIED"_s, u"The link's signature is wrong."_s);
    const Run *run = scheduler.runForId(url.fileName().toLongLong()).value_or(nullptr);
    if (!run)
        return refusal(404, u"RESOURCE_DOES_NOT_EXIST"_s, u"The run was deleted."_s);
    const auto *attempt = qobject_cast<const TaskRun *>(run);
    const JobRun &jobRun = attempt ? attempt->jobRun() : *qobject_cast<const JobRun *>(run);
    const Redactor redactor(jobRun.stored().sandbox);
    const QString own =
        attempt ? resultsOf(*attempt)
                : tableOf(toTextMap(redactor.redactedTexts(toJsonObject(jobRun.resolvedParameters(jobRun.scope())))));
    const QString refresh = hasEnded(run->state()) ? QString() : u"<meta http-equiv=\"refresh\" content=\"2\">"_s;
    const QString page = pageOf(*run, attempt ? attempt->task().key : jobRun.stored().job.name(), refresh,
                                innerRunsOf(*run, redactor) + own);
    return {200,
            page.toUtf8(),
            "text/html; charset=utf-8",
            {{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"},
             {"Referrer-Policy", "no-referrer"}}};
}

} // namespace flowbench
