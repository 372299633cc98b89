#include "core/model/bundle/draft.h"

#include <QDir>

namespace flowbench::loading {
namespace {

QString relativeTo(const QString &folder, const QString &path)
{
    const QString relative = QDir(folder).relativeFilePath(path);
    return relative.isEmpty() ? u"."_s : QDir::cleanPath(relative);
}

} // namespace

void locateSyncRoot(Draft &draft)
{
    Node &config = draft.config;
    QString &syncRoot = draft.bundle.syncRoot;
    if (tree::at(config, u"sync.paths").isMissing())
        tree::put(config, u"sync.paths", Node::list({Node::scalar(u"."_s)}));

    for (const Node &path : tree::at(config, u"sync.paths").items()) {
        const QString absolute = draft.absolute(path.text(), path.location());
        if (!QFile::exists(absolute)) {
            draft.error(Tr::tr("The sync path '%1' does not exist.").arg(path.text()), path.location());
            continue;
        }
        while (!(absolute + u'/').startsWith(syncRoot + u'/') && !QDir(syncRoot).isRoot())
            syncRoot = QFileInfo(syncRoot).path();
    }
    tree::edit(config, u"sync.paths.*", [&](Node &path) {
        path = Node::scalar(relativeTo(syncRoot, draft.absolute(path.text(), path.location())), path.location());
    });

    const auto rebase = [&](Node &pattern) {
        const QString folder = draft.absolute({}, pattern.location());
        QString text = pattern.text();
        if (folder == syncRoot && !text.startsWith(u"./"))
            return;
        const bool negated = text.startsWith(u'!');
        const bool foldersOnly = text.endsWith(u'/');
        text = relativeTo(syncRoot, QDir::cleanPath(folder + u'/' + text.mid(negated ? 1 : 0)));
        pattern = Node::scalar((negated ? u"!"_s : QString()) + text + (foldersOnly ? u"/"_s : QString()),
                               pattern.location());
    };
    tree::edit(config, u"sync.include.*", rebase);
    tree::edit(config, u"sync.exclude.*", rebase);
}

} // namespace flowbench::loading
