#include "core/model/checks/reports.h"

#include "core/model/checks/checks.h"

#include <QJsonArray>
#include <QUrl>

namespace flowbench {
namespace {

QString levelName(const Diagnostic &finding)
{
    return finding.level == Diagnostic::Level::Error ? u"error"_s : u"warning"_s;
}

QString githubData(QString text)
{
    return text.replace(u'%', u"%25"_s).replace(u'\r', u"%0D"_s).replace(u'\n', u"%0A"_s);
}

QJsonObject sarifText(const QString &text)
{
    return {{u"text"_s, text}};
}

QJsonObject sarifLocation(const SourceLocation &place)
{
    const QString uri = QString::fromLatin1(QUrl::toPercentEncoding(place.file, "/"));
    const QJsonObject region{{u"startLine"_s, std::max(place.line, 1)}, {u"startColumn"_s, std::max(place.column, 1)}};
    return {{u"physicalLocation"_s,
             QJsonObject{{u"artifactLocation"_s, QJsonObject{{u"uri"_s, uri}}}, {u"region"_s, region}}}};
}

} // namespace

QString findingLine(const Diagnostic &finding)
{
    return u"%1 [%2]"_s.arg(finding.text().replace(u'\n', u' '), finding.rule);
}

QJsonObject findingsJson(const Diagnostics &findings)
{
    QJsonArray list;
    for (const Diagnostic &finding : findings) {
        list.append(QJsonObject{{u"file"_s, finding.location.file},
                                {u"line"_s, finding.location.line},
                                {u"column"_s, finding.location.column},
                                {u"level"_s, levelName(finding)},
                                {u"message"_s, finding.message},
                                {u"rule"_s, finding.rule}});
    }
    return {{u"findings"_s, list}};
}

QString githubAnnotation(const Diagnostic &finding)
{
    const SourceLocation &place = finding.location;
    return u"::%1 file=%2,line=%3,col=%4,title=%5::%6"_s.arg(
        levelName(finding), githubData(place.file).replace(u':', u"%3A"_s).replace(u',', u"%2C"_s),
        QString::number(std::max(place.line, 1)), QString::number(std::max(place.column, 1)), finding.rule,
        githubData(finding.message));
}

QJsonObject sarifLog(const Diagnostics &findings)
{
    QJsonArray rules;
    const TextMap known = checkRules();
    for (auto rule = known.begin(); rule != known.end(); ++rule)
        rules.append(QJsonObject{{u"id"_s, rule.key()}, {u"shortDescription"_s, sarifText(rule.value())}});
    QJsonArray results;
    for (const Diagnostic &finding : findings) {
        results.append(QJsonObject{{u"ruleId"_s, finding.rule},
                                   {u"level"_s, levelName(finding)},
                                   {u"message"_s, sarifText(finding.message)},
                                   {u"locations"_s, QJsonArray{sarifLocation(finding.location)}}});
    }
    const QJsonObject driver{{u"name"_s, u"Flowbench"_s}, {u"rules"_s, rules}};
    const QJsonObject run{{u"tool"_s, QJsonObject{{u"driver"_s, driver}}}, {u"results"_s, results}};
    return {{u"version"_s, u"2.1.0"_s}, {u"runs"_s, QJsonArray{run}}};
}

} // namespace flowbench
