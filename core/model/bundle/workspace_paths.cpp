#include "core/model/bundle/draft.h"

#include <QRegularExpression>
#include <QUuid>

namespace flowbench::loading {
namespace {

void addUser(Draft &draft)
{
    const WorkspaceUser &user = draft.user;
    const QString &name = isServicePrincipal(user.name) && !user.displayName.isEmpty() ? user.displayName : user.name;
    const QString shortName = normalisedName(name.section(u'@', 0, 0));
    Node fields = Node::map();
    fields.set(u"userName"_s, Node::scalar(user.name));
    fields.set(u"displayName"_s, Node::scalar(user.displayName));
    fields.set(u"id"_s, Node::scalar(user.id));
    fields.set(u"short_name"_s, Node::scalar(shortName));
    fields.set(u"domain_friendly_name"_s, Node::scalar(QString(shortName).replace(u'_', u'-')));
    tree::put(draft.config, u"workspace.current_user", fields);
}

QString inWorkspace(const QString &path)
{
    const bool bare = path.startsWith(u'/') && !path.startsWith(u"/Workspace/") && !path.startsWith(u"/Volumes/");
    return bare ? u"/Workspace"_s + path : path;
}

void addPaths(Draft &draft)
{
    Node workspace = draft.config[u"workspace"];
    const auto settle = [&](const QString &field, const QString &fallback) {
        const Node given = workspace[field];
        QString path = tree::isSet(given) ? given.text() : fallback;
        if (path.startsWith(u"~/"))
            path.replace(0, 1, u"/Workspace/Users/"_s + draft.bundle.user);
        workspace.set(field, Node::scalar(inWorkspace(path), given.location()));
    };
    settle(u"root_path"_s,
           u"~/.bundle/%1/%2"_s.arg(tree::at(draft.config, u"bundle.name").text(), draft.bundle.target));
    QString root = workspace[u"root_path"].text();
    if (!root.endsWith(u'/'))
        root += u'/';
    settle(u"file_path"_s, root + u"files"_s);
    settle(u"artifact_path"_s, root + u"artifacts"_s);
    settle(u"state_path"_s, root + u"state"_s);
    settle(u"resource_path"_s, root + u"resources"_s);
    draft.config.set(u"workspace"_s, workspace);
}

void removeDoubledPrefixes(Draft &draft)
{
    static const QRegularExpression doubled(uR"(/Workspace/?(\$\{workspace\.(?:root|file|artifact|state)_path\}))"_s);
    draft.config = tree::mapScalars(draft.config, [&](const Node &scalar) {
        QString text = scalar.text();
        if (!text.contains(u"${workspace.") || text.replace(doubled, u"\\1"_s) == scalar.text())
            return Node();
        draft.warn(Tr::tr("Workspace paths already start with /Workspace, so this is read as '%1'.").arg(text),
                   scalar.location());
        return Node::scalar(text, scalar.location());
    });
}

} // namespace

bool isServicePrincipal(const QString &user)
{
    return !QUuid::fromString(user).isNull() && !user.contains(u'@');
}

QString normalisedName(const QString &text)
{
    static const QRegularExpression others(uR"([^\p{L}\p{Nd}]+)"_s);
    return text.toLower().split(others, Qt::SkipEmptyParts).join(u'_');
}

void addUserAndWorkspacePaths(Draft &draft)
{
    if (const Node host = tree::at(draft.config, u"workspace.host"); host.text().contains(u"${"))
        draft.warn(Tr::tr("Databricks does not resolve references in 'workspace.host' to sign in."), host.location());
    addUser(draft);
    addPaths(draft);
    removeDoubledPrefixes(draft);
}

} // namespace flowbench::loading
