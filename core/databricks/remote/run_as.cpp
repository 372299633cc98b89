#include "core/databricks/remote/lookups.h"
#include "core/databricks/remote/remote_bundle.h"
#include "core/run/client/current_user.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

using Warnings = Result<QStringList>;

bool isSame(const QString &a, const QString &b)
{
    return a.compare(b, Qt::CaseInsensitive) == 0;
}

class RunAsCheck {
public:
    RunAsCheck(RestClient &rest, QString user, QString identity)
        : m_rest(rest), m_user(std::move(user)), m_identity(std::move(identity))
    {
    }

    [[nodiscard]] Warnings asUser()
    {
        if (isSame(m_identity, m_user))
            return {};
        return withGroups([this](const QStringList &groups) -> Warnings {
            if (groups.contains(u"admins"))
                return {};
            return groups.isEmpty() ? doubt(Tr::tr("The workspace does not list that user's groups."))
                                    : refusal(Tr::tr("Only a workspace admin may name another user."));
        });
    }

    [[nodiscard]] Warnings asGroup()
    {
        return withGroups([this](const QStringList &groups) {
            return groups.contains(m_identity, Qt::CaseInsensitive)
                       ? Warnings()
                       : doubt(Tr::tr(
                             "That user is not listed as a member, and so needs the group's Assume permission."));
        });
    }

    [[nodiscard]] Warnings asServicePrincipal()
    {
        const Result<QJsonArray> found = servicePrincipalsWith(m_rest, u"applicationId"_s, m_identity);
        if (found && (found->isEmpty() || found->first()[u"active"] == false))
            return refusal(Tr::tr("The workspace has no active service principal with that application id."));
        const Result<QStringList> holders = roleHolders();
        if (!holders)
            return unread(holders.error());
        for (const QString &kind : {u"users/"_s, u"servicePrincipals/"_s}) {
            if (holders->contains(kind + m_user, Qt::CaseInsensitive))
                return {};
        }
        const QStringList holdingGroups = holders->filter(QRegularExpression(u"^groups/"_s));
        if (holdingGroups.isEmpty() && !isSame(m_identity, m_user))
            return refusal(Tr::tr("That needs the Service Principal User role on it, even for an admin."));
        return withGroups([&](QStringList groups) {
            groups.append(u"account users"_s);
            const bool isMember = std::ranges::any_of(groups, [&](const QString &group) {
                return holdingGroups.contains(u"groups/"_s + group, Qt::CaseInsensitive);
            });
            // A workspace does not show all of the account's groups that a user is in.
            return isMember ? Warnings()
                            : doubt(Tr::tr("Neither that user nor a group that the workspace lists for that user has "
                                           "the Service Principal User role on it."));
        });
    }

private:
    [[nodiscard]] Warnings withGroups(const std::function<Warnings(const QStringList &groups)> &judge)
    {
        const Result<CurrentUser> me = currentUser(m_rest);
        return me ? judge(me->groups) : unread(me.error());
    }

    /// Returns who has the Service Principal User role. Only a manager of the service principal may read that.
    [[nodiscard]] Result<QStringList> roleHolders()
    {
        const QString account = TRY(m_rest.get(u"/.well-known/databricks-config"_s)).value(u"account_id").toString();
        if (account.isEmpty())
            return fail(Error::Kind::NotFound, Tr::tr("The workspace does not name its account."));
        const QString name = u"accounts/%1/servicePrincipals/%2/ruleSets/default"_s.arg(account, m_identity);
        const QJsonObject rules = TRY(
            m_rest.get(u"/api/2.0/preview/accounts/access-control/rule-sets"_s, {{u"name"_s, name}, {u"etag"_s, {}}}));
        QStringList holders;
        for (const QJsonValue rule : rules[u"grant_rules"].toArray()) {
            if (rule[u"role"] == u"roles/servicePrincipal.user"_s)
                holders += toTextList(rule[u"principals"]);
        }
        return holders;
    }

    [[nodiscard]] Warnings unread(const Error &error) const
    {
        return error.kind == Error::Kind::Cancelled ? fail(error) : doubt(error.message);
    }

    [[nodiscard]] Warnings doubt(const QString &reason) const
    {
        return QStringList{
            Tr::tr("Whether %1 may use run_as '%2' could not be told beforehand. %3").arg(m_user, m_identity, reason)};
    }

    [[nodiscard]] Warnings refusal(const QString &reason) const
    {
        return badInput(Tr::tr("%1 may not use run_as '%2'. %3").arg(m_user, m_identity, reason));
    }

    RestClient &m_rest;
    QString m_user;
    QString m_identity;
};

} // namespace

Result<QStringList> checkRunAs(RestClient &rest, const QString &user, const QJsonObject &settings)
{
    const TextMap runAs = toTextMap(settings[u"run_as"]);
    if (runAs.isEmpty())
        return {};
    RunAsCheck check(rest, user, runAs.first());
    if (runAs.firstKey() == u"user_name")
        return check.asUser();
    return runAs.firstKey() == u"group_name" ? check.asGroup() : check.asServicePrincipal();
}

} // namespace flowbench
