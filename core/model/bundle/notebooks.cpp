#include "core/model/bundle/notebooks.h"

#include "core/common/base/json.h"

#include <QFile>
#include <QFileInfo>

namespace flowbench {
namespace {

constexpr qint64 maxHeaderBytes = 64;
constexpr qint64 maxMegabytes = 100;

QString whyNotJupyter(const QByteArray &content)
{
    const Result<QJsonValue> parsed = parseJson(content);
    if (!parsed)
        return Tr::tr("It is %1.").arg(parsed.error().message);
    const QJsonObject notebook = parsed->toObject();
    if (!notebook[u"cells"].isArray() || !notebook[u"metadata"].isObject() || notebook[u"nbformat"].toInt() < 4)
        return Tr::tr("It needs 'cells', 'metadata' and an 'nbformat' of 4 or later.");
    return {};
}

QString whyNotSource(QByteArray line, const QString &header)
{
    if (line.endsWith('\n'))
        line.chop(line.endsWith("\r\n") ? 2 : 1);
    if (line == header.toUtf8())
        return {};
    const QString rule = Tr::tr("Its first line must be exactly '%1'.").arg(header);
    if (line.startsWith("\xEF\xBB\xBF") || line.startsWith("\xFF\xFE") || line.startsWith("\xFE\xFF"))
        return rule + u' ' + Tr::tr("This one starts with a byte order mark: save the file as UTF-8 without one.");
    if (line.startsWith(header.toUtf8() + '\r'))
        return rule + u' ' + Tr::tr("Its lines end in a bare carriage return: save it with LF or CRLF.");
    if (line.trimmed() == header.toUtf8())
        return rule + u' ' + Tr::tr("This one has spaces around it.");
    return rule;
}

} // namespace

QStringList notebookExtensions()
{
    return {u".py"_s, u".ipynb"_s, u".sql"_s, u".scala"_s, u".r"_s,
            u".PY"_s, u".IPYNB"_s, u".SQL"_s, u".SCALA"_s, u".R"_s};
}

QString whyNotNotebook(const QString &file)
{
    static const TextMap commentMarks{
        {u"py"_s, u"#"_s}, {u"r"_s, u"#"_s}, {u"sql"_s, u"--"_s}, {u"scala"_s, u"//"_s}, {u"ipynb"_s, {}}};
    const QString extension = QFileInfo(file).suffix().toLower();
    if (!commentMarks.contains(extension))
        return Tr::tr("A notebook's name ends in .py, .sql, .scala, .r or .ipynb.");
    QFile source(file);
    if (!source.open(QIODevice::ReadOnly))
        return source.errorString();
    if (source.size() > maxMegabytes * 1'000'000)
        return Tr::tr("It is larger than %1 MB.").arg(maxMegabytes);
    if (extension == u"ipynb")
        return whyNotJupyter(source.readAll());
    return whyNotSource(source.readLine(maxHeaderBytes), commentMarks[extension] + u" Databricks notebook source"_s);
}

bool isNotebook(const QString &file)
{
    return whyNotNotebook(file).isEmpty();
}

} // namespace flowbench
