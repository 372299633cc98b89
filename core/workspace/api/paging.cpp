#include "core/workspace/api/paging.h"

#include <QJsonArray>

namespace flowbench {

bool isOldVersion(const ApiCall &call)
{
    return !call.path.startsWith(u"/api/2.2/");
}

Result<Page> Page::ofArrays(const ApiCall &call)
{
    const qsizetype offset = TRY(call.pageOffset());
    return Page{offset, isOldVersion(call) ? std::numeric_limits<int>::max() : usualSize};
}

Result<Page> Page::ofList(const ApiCall &call, qsizetype maxSize)
{
    constexpr qsizetype usualLimit = 20;
    const qint64 limit = call.text(u"limit").isEmpty() ? usualLimit : call.id(u"limit").value_or(-1);
    if (limit < 0 || limit > maxSize)
        return badInput(u"limit must be between 1 and %1."_s.arg(maxSize));
    const qsizetype offset = TRY(call.pageOffset());
    return Page{offset > 0 ? offset : call.text(u"offset").toUInt(), limit == 0 ? maxSize : limit};
}

QJsonObject Page::cut(QJsonObject object, const QStringList &arrays) const
{
    for (const QString &key : arrays) {
        const QJsonArray all = object.take(key).toArray();
        QJsonArray page;
        for (qsizetype index = offset; index < all.size() && page.size() < size; ++index)
            page.append(all[index]);
        if (!page.isEmpty())
            object.insert(key, page);
        if (all.size() - size > offset)
            object.insert(u"next_page_token", QString::number(offset + size));
    }
    return object;
}

QJsonObject Page::listAnswer(const QString &key, const QJsonArray &entries, qsizetype total) const
{
    QJsonArray marked;
    for (const QJsonValue value : entries) {
        QJsonObject entry = value.toObject();
        if (entry.take(u"next_page_token").isString())
            entry.insert(u"has_more", true);
        marked.append(entry);
    }
    QJsonObject answer{{u"has_more"_s, offset + size < total}};
    if (!marked.isEmpty())
        answer.insert(key, marked);
    if (offset + size < total)
        answer.insert(u"next_page_token", QString::number(offset + size));
    if (offset > 0)
        answer.insert(u"prev_page_token", QString::number(std::max<qsizetype>(0, offset - size)));
    return answer;
}

} // namespace flowbench
