#include "core/model/bundle/draft.h"
#include "core/model/bundle/local_paths.h"

#include <QFile>

namespace flowbench::loading {
namespace {

bool usesLocalLibrary(Node config)
{
    bool used = false;
    tree::edit(config, u"resources.jobs.*", [&](Node &job) {
        tree::edit(job, u"environments.*.spec.dependencies.*",
                   [&](const Node &dependency) { used |= isLocalDependency(dependency.text()); });
        tree::editTasks(job, [&](const Node &task) {
            for (const Node &library : task[u"libraries"].items())
                used |= isLocalPath(library[u"whl"].text()) || isLocalPath(library[u"jar"].text());
        });
    });
    return used;
}

} // namespace

void prepareArtifacts(Draft &draft)
{
    Node &config = draft.config;
    if (!config.contains(u"artifacts") && QFile::exists(draft.bundle.root + u"/setup.py"_s) && usesLocalLibrary(config))
        tree::put(config, u"artifacts.python_artifact.type", Node::scalar(u"whl"_s));

    const auto makeAbsolute = [&](Node &path) {
        path = Node::scalar(draft.absolute(path.text(), path.location()), path.location());
    };
    tree::edit(config, u"artifacts.*", [&](Node &artifact) {
        tree::putDefault(artifact, u"path", Node::scalar(draft.bundle.root));
        tree::edit(artifact, u"path", makeAbsolute);
        tree::edit(artifact, u"files.*.source", makeAbsolute);
        if (artifact[u"type"].text() != u"whl" || !artifact[u"files"].items().isEmpty())
            return;
        tree::putDefault(artifact, u"build", Node::scalar(u"python3 setup.py bdist_wheel"_s));
        Node file = Node::map();
        file.set(u"source"_s, Node::scalar(artifact[u"path"].text() + u"/dist/*.whl"_s));
        artifact.set(u"files"_s, Node::list({file}));
    });
}

} // namespace flowbench::loading
