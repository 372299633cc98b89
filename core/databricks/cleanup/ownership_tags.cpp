#include "core/databricks/cleanup/ownership_tags.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace flowbench {
namespace {

constexpr qsizetype maxTags = 25;
constexpr QStringView tagTimeFormat = u"yyyyMMdd'T'HHmmss'Z'"; // No colons, which GCP refuses.

QString oneLine(QString text, qsizetype longest)
{
    static const QRegularExpression unprintable(uR"(\p{C})"_s);
    text = text.replace(unprintable, u" "_s).simplified().left(longest).trimmed();
    return !text.isEmpty() && text.back().isHighSurrogate() ? text.chopped(1) : text;
}

QString pageBelow(const QString &server, const QString &path, const QUrlQuery &query = {})
{
    QUrl page = QUrl(server).adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment | QUrl::StripTrailingSlash);
    if (page.host().isEmpty() || !page.scheme().startsWith(u"http"))
        return {};
    page.setPath(page.path() == u"/" ? path : page.path() + path);
    page.setQuery(query);
    return page.toString(QUrl::FullyEncoded);
}

} // namespace

OwnershipTags OwnershipTags::fromTags(const QJsonObject &tags)
{
    const auto tag = [&](QStringView name) { return tags[u"flowbench_"_s + name.toString()].toString(); };
    const OwnershipTags ownership{tag(u"id"),
                                  tag(u"run"),
                                  tag(u"owner"),
                                  tag(u"scenario"),
                                  tag(u"commit"),
                                  tag(u"ci"),
                                  QDateTime::fromString(tag(u"expires") + u'Z', tagTimeFormat.toString() + u't')};
    return ownership.id.isEmpty() || ownership.owner.isEmpty() || !ownership.expiry.isValid() ? OwnershipTags()
                                                                                              : ownership;
}

QJsonObject OwnershipTags::tags(const QUrl &host) const
{
    const TextMap texts{{u"id"_s, id},
                        {u"run"_s, runId},
                        {u"owner"_s, owner},
                        {u"scenario"_s, scenario},
                        {u"commit"_s, commit},
                        {u"ci"_s, ciLink},
                        {u"expires"_s, expiry.toUTC().toString(tagTimeFormat)}};
    QJsonObject tags;
    for (const auto &[name, text] : texts.asKeyValueRange()) {
        if (const QString value = tagValue(text, host); !value.isEmpty())
            tags.insert(u"flowbench_"_s + name, value);
    }
    return tags;
}

QString OwnershipTags::sentence() const
{
    constexpr qsizetype longest = 500;
    QStringList parts{u"Made by Flowbench for %1."_s.arg(owner), u"Scenario: %1."_s.arg(oneLine(scenario, longest)),
                      u"Expires: %1."_s.arg(expiry.toUTC().toString(Qt::ISODate))};
    if (!commit.isEmpty())
        parts.append(u"Commit: %1."_s.arg(commit));
    if (!ciLink.isEmpty())
        parts.append(u"CI: "_s + ciLink.left(longest));
    return parts.join(u' ');
}

QString OwnershipTags::namePrefix() const
{
    return u"[flowbench %1-"_s.arg(id);
}

QString OwnershipTags::copyName(const QString &original, qsizetype number) const
{
    // The total stays below the 255 characters of a pipeline's name. An alert's name is a file name, so it has no `/`.
    QStringList parts{oneLine(original, 80), oneLine(scenario, 60), oneLine(owner.section(u'@', 0, 0), 36),
                      oneLine(commit, 7), u"until "_s + expiry.toUTC().date().toString(Qt::ISODate)};
    parts.removeAll(QString());
    return namePrefix() + QString::number(number) + u"] "_s + parts.join(u" | ").replace(u'/', u'_');
}

QString tagValue(const QString &text, const QUrl &host)
{
    // Tags are passed on to the cloud's virtual machines. Azure accepts every character that AWS does.
    static const QRegularExpression accents(uR"(\p{M})"_s);
    static const QRegularExpression notOnAws(uR"([^A-Za-z0-9 _+=.:/@-])"_s);
    static const QRegularExpression notOnGcp(uR"([^A-Za-z0-9_.-])"_s);
    static const QRegularExpression gcpEnds(uR"(\A[_.-]+|[_.-]+\z)"_s);
    QString value = text.normalized(QString::NormalizationForm_D).remove(accents);
    if (host.host().endsWith(u".gcp.databricks.com"))
        return value.replace(notOnGcp, u"_"_s).left(63).remove(gcpEnds);
    return value.replace(notOnAws, u"_"_s).left(255).trimmed();
}

QJsonObject mergedTags(QJsonObject users, QJsonObject ownership, QStringList &dropped)
{
    for (const QString &key : ownership.keys())
        users.remove(key);
    for (const QString &name : {u"run"_s, u"ci"_s, u"commit"_s, u"scenario"_s}) {
        if (users.size() + ownership.size() > maxTags)
            ownership.remove(u"flowbench_"_s + name);
    }
    for (const QString &key : users.keys()) {
        if (ownership.size() < maxTags)
            ownership.insert(key, users.value(key));
        else
            dropped.append(key);
    }
    return ownership;
}

QString ciLink(const QProcessEnvironment &environment)
{
    if (const QString run = environment.value(u"GITHUB_RUN_ID"_s); !run.isEmpty()) {
        return pageBelow(environment.value(u"GITHUB_SERVER_URL"_s),
                         u"/%1/actions/runs/%2"_s.arg(environment.value(u"GITHUB_REPOSITORY"_s), run));
    }
    if (const QString build = environment.value(u"BUILD_BUILDID"_s); !build.isEmpty()) {
        return pageBelow(environment.value(u"SYSTEM_COLLECTIONURI"_s),
                         u"/%1/_build/results"_s.arg(environment.value(u"SYSTEM_TEAMPROJECT"_s)),
                         {{u"buildId"_s, build}});
    }
    return pageBelow(environment.value(u"CI_JOB_URL"_s, environment.value(u"CI_PIPELINE_URL"_s)), {});
}

QString slug(const QString &text)
{
    static const QRegularExpression others(u"[^a-z0-9]+"_s);
    return text.toLower().replace(others, u"_"_s);
}

} // namespace flowbench
