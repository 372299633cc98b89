#include "core/common/base/process.h"
#include "core/model/bundle/draft.h"
#include "core/model/bundle/synced_files.h"

#include <QDir>
#include <QUrl>

namespace flowbench::loading {

void addGitDetails(Draft &draft)
{
    const QString repository = repositoryRoot(draft.bundle.root);
    if (repository.isEmpty())
        return;
    // Neither command runs a hook or writes in the repository. Without Git or a commit, the details stay unset.
    const auto ask = [&](const QStringList &arguments) {
        const Result<CommandResult> answer = runCommand({u"git"_s, arguments, repository});
        return answer && answer->exitCode == 0 ? answer->output.split(u'\n') : QStringList();
    };
    const auto add = [&](QStringView path, const QString &text) {
        if (!text.isEmpty())
            tree::putDefault(draft.config, path, Node::scalar(text));
    };
    const QStringList head = ask({u"rev-parse"_s, u"HEAD"_s, u"--abbrev-ref"_s, u"HEAD"_s});
    const QString branch = head.value(1) == u"HEAD" ? QString() : head.value(1);
    const QString origin = ask({u"config"_s, u"remote.origin.url"_s}).value(0);
    add(u"bundle.git.commit", head.value(0));
    add(u"bundle.git.branch", branch);
    add(u"bundle.git.actual_branch", branch);
    add(u"bundle.git.origin_url", origin.startsWith(u"http") ? QUrl(origin).toString(QUrl::RemoveUserInfo) : origin);
    add(u"bundle.git.bundle_root_path",
        QDir::cleanPath(u"./"_s + QDir(repository).relativeFilePath(draft.bundle.root)));
}

} // namespace flowbench::loading
