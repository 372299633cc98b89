#include "core/results/record/notice.h"

#include "core/common/base/diagnostic.h"
#include "core/common/base/json.h"

#include <QRegularExpression>
#include <QSet>

namespace flowbench {
namespace {

/// Version 0.1.0 stored only the message, in English or German. This recovers the two codes that a re-run needs.
Notice noticeForWarning(const QJsonValue &warning)
{
    static const QRegularExpression task(uR"(\A'(.+)' (was reused|wurde übernommen))"_s);
    static const QRegularExpression inputs(uR"(\A(The job's settings, parameters|Einstellungen, Parameter))"_s);
    const QString message = warning.toString();
    if (const QRegularExpressionMatch match = task.match(message); match.hasMatch())
        return {codes::outdatedTask.toString(), match.captured(1), message};
    return {message.contains(inputs) ? codes::outdatedInputs.toString() : u"warning"_s, {}, message};
}

} // namespace

bool Notice::isDoubt() const
{
    return doubtCodes().contains(code);
}

QString Notice::text() const
{
    return file.isEmpty() ? message : SourceLocation{file, line}.text() + u": "_s + message;
}

QStringList doubtCodes()
{
    return {codes::blockedHost.toString(), codes::unsupportedCall.toString(), u"newer-than-runtime"_s,
            u"ignored-option"_s,           codes::otherResource.toString(),   codes::mutatorsNotRun.toString()};
}

Notices noticesOf(const QString &code, const QStringList &messages)
{
    Notices notices;
    for (const QString &message : messages)
        notices.append({code, {}, message});
    return notices;
}

QStringList messagesOf(const Notices &notices)
{
    QStringList messages;
    for (const Notice &notice : notices)
        messages.append(notice.message);
    messages.removeDuplicates();
    return messages;
}

Notices withoutRepeats(const Notices &notices)
{
    Notices distinct;
    QSet<QStringList> seen;
    for (const Notice &notice : notices) {
        if (const QStringList identity{notice.code, notice.message, notice.task}; !seen.contains(identity)) {
            seen.insert(identity);
            distinct.append(notice);
        }
    }
    return distinct;
}

QJsonObject noticeJson(const Notice &notice)
{
    QJsonObject json{{u"code"_s, notice.code}, {u"subject"_s, notice.subject}, {u"message"_s, notice.message}};
    if (!notice.task.isEmpty())
        json.insert(u"task", notice.task);
    if (!notice.file.isEmpty())
        json.insert(u"file", notice.file);
    if (!notice.file.isEmpty() && notice.line > 0)
        json.insert(u"line", notice.line);
    return json;
}

Notice readNotice(const QJsonValue &json)
{
    return {json[u"code"].toString(), json[u"subject"].toString(), json[u"message"].toString(),
            json[u"task"].toString(), json[u"file"].toString(),    json[u"line"].toInt()};
}

Notices readNotices(const QJsonValue &owner)
{
    return owner[u"notices"].isArray() ? readList(owner[u"notices"], readNotice)
                                       : readList(owner[u"warnings"], noticeForWarning);
}

} // namespace flowbench
