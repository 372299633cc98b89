#include "core/common/base/nearest.h"
#include "core/model/bundle/conform.h"
#include "core/model/bundle/glob.h"
#include "core/model/bundle/merge.h"

#include <QDir>

namespace flowbench {
namespace {

QStringList rootFileNames()
{
    return {u"databricks.yml"_s, u"databricks.yaml"_s, u"bundle.yml"_s, u"bundle.yaml"_s};
}

QStringList rootFilesIn(const QString &folder)
{
    QStringList names = rootFileNames();
    names.removeIf([&](const QString &name) { return !QFileInfo(folder + u'/' + name).isFile(); });
    return names;
}

} // namespace

QString findBundleRoot(const QString &start, const QProcessEnvironment &environment)
{
    if (const QString named = environment.value(u"DATABRICKS_BUNDLE_ROOT"_s); !named.isEmpty()) {
        const QString folder = QDir::cleanPath(QFileInfo(named).absoluteFilePath());
        return rootFilesIn(folder).isEmpty() ? QString() : folder;
    }
    const QString first = QDir::cleanPath(QFileInfo(start).absoluteFilePath());
    for (const QString &name : rootFileNames()) {
        for (QString folder = first;; folder = QFileInfo(folder).path()) {
            if (QFileInfo(folder + u'/' + name).isFile())
                return folder;
            if (QDir(folder).isRoot())
                break;
        }
    }
    return {};
}

namespace loading {
namespace {

class ConfigReader {
public:
    explicit ConfigReader(Draft &draft) : m_draft(draft), m_root(draft.bundle.root) {}

    bool read(const QString &rootFile)
    {
        m_draft.config = readFile(rootFile);
        if (m_draft.config.isMissing())
            return false;
        Node included = Node::list({}, m_draft.config[u"include"].location());
        for (const Node &entry : m_draft.config[u"include"].items()) {
            for (const QString &file : filesFor(entry)) {
                if (m_draft.bundle.configFiles.contains(file))
                    continue;
                included.append(Node::scalar(m_root.relativeFilePath(file), entry.location()));
                include(file);
            }
        }
        for (const Node &entry : m_draft.config[u"include"].items())
            warnOfMissedFiles(entry);
        if (m_draft.config.contains(u"include"))
            m_draft.config.set(u"include"_s, included);
        return true;
    }

private:
    /// Returns a missing node if the file cannot be read.
    Node readFile(const QString &file)
    {
        m_draft.bundle.configFiles.append(file);
        const QString name = m_root.relativeFilePath(file);
        const Result<Node> parsed = yaml::parseFile(file, name);
        if (!parsed) {
            m_draft.error(parsed.error().message,
                          parsed.error().location.file.isEmpty() ? SourceLocation{name} : parsed.error().location);
            return {};
        }
        if (parsed->isNull())
            return Node::map({name});
        if (!parsed->isMap()) {
            m_draft.error(Tr::tr("A bundle's file must hold a map, with keys such as 'bundle' or 'resources'."),
                          parsed->location());
            return {};
        }
        return withoutRepeatedKeys(conform(*parsed, Stage::AsWritten, m_draft));
    }

    void include(const QString &file)
    {
        Node part = readFile(file);
        if (part.contains(u"include")) {
            m_draft.warn(Tr::tr("Only the root file can include others, so this 'include' is ignored."),
                         part.keyLocation(u"include"));
            part.remove(u"include");
        }
        m_draft.config = merge(m_draft.config, part, file, m_draft);
    }

    QStringList filesFor(const Node &entry)
    {
        const QString pattern = entry.text();
        if (pattern.startsWith(u'/')) {
            m_draft.error(Tr::tr("The include '%1' must be relative to the bundle.").arg(pattern), entry.location());
            return {};
        }
        QStringList files = expandGlob(m_root.path(), pattern);
        if (files.isEmpty() && !isGlob(pattern)) {
            const QFileInfo wanted(m_root.filePath(pattern));
            m_draft.error(Tr::tr("The include '%1' matches no file.").arg(pattern)
                              + suggestion(wanted.fileName(), wanted.dir().entryList(QDir::Files)),
                          entry.location());
        }
        files.removeIf([&](const QString &file) {
            const bool isConfig = file.endsWith(u".yml") || file.endsWith(u".yaml") || file.endsWith(u".json");
            if (!isConfig) {
                m_draft.error(Tr::tr("The include '%1' matches %2, but only .yml, .yaml and .json files can be "
                                     "included.")
                                  .arg(pattern, m_root.relativeFilePath(file)),
                              entry.location());
            }
            return !isConfig;
        });
        return files;
    }

    /// Users expect `**` to match at any depth, but the Databricks CLI treats it as a single folder.
    void warnOfMissedFiles(const Node &entry)
    {
        constexpr int depths = 6;
        const QString pattern = entry.text();
        const qsizetype at = pattern.indexOf(u"**");
        if (at < 0 || pattern.startsWith(u'/'))
            return;
        const QString rest = pattern.sliced(at).startsWith(u"**/") ? pattern.sliced(at + 3) : pattern.sliced(at + 1);
        QStringList missed;
        for (int depth = 0; depth < depths; ++depth) {
            for (const QString &file : expandGlob(m_root.path(), pattern.first(at) + u"*/"_s.repeated(depth) + rest)) {
                const QString name = m_root.relativeFilePath(file);
                if (!m_draft.bundle.configFiles.contains(file) && QFileInfo(file).isFile() && !name.startsWith(u'.')
                    && !name.endsWith(u"flowbench.yml"))
                    missed.append(name);
            }
        }
        if (!missed.isEmpty()) {
            m_draft.warn(Tr::tr("In an include, ** matches one name, just as * does, so '%1' misses %2.")
                             .arg(pattern, missed.mid(0, 5).join(u", ") + (missed.size() > 5 ? u", …"_s : QString())),
                         entry.location(), u"include-glob"_s);
        }
    }

    /// A key names one resource or script in the whole bundle. Only targets may repeat it.
    Node withoutRepeatedKeys(Node part)
    {
        const auto claimKeys = [this](Node &group) {
            for (const yaml::Entry &entry : group.entries()) {
                const QString key = entry.key.text();
                if (!m_claimed.contains(key)) {
                    m_claimed.insert(key, entry.key.location());
                    continue;
                }
                m_draft.error(Tr::tr("The resource key '%1' is already used at %2.").arg(key, m_claimed[key].text()),
                              entry.key.location());
                group.remove(key);
            }
        };
        tree::edit(part, u"resources.*", claimKeys);
        tree::edit(part, u"scripts", claimKeys);
        return part;
    }

    Draft &m_draft;
    QDir m_root;
    QHash<QString, SourceLocation> m_claimed;
};

} // namespace

bool readConfigFiles(Draft &draft)
{
    const QString root = findBundleRoot(draft.options.start, draft.options.environment);
    if (root.isEmpty()) {
        const QString named = draft.options.environment.value(u"DATABRICKS_BUNDLE_ROOT"_s);
        draft.error(named.isEmpty()
                        ? Tr::tr("There is no databricks.yml in %1 or above it.").arg(draft.options.start)
                        : Tr::tr("DATABRICKS_BUNDLE_ROOT names %1, which has no databricks.yml.").arg(named),
                    {});
        return false;
    }
    draft.bundle.root = draft.bundle.syncRoot = root;
    const QStringList names = rootFilesIn(root);
    if (names.size() > 1)
        draft.error(Tr::tr("A bundle has one root file, but this folder has %1.").arg(names.join(u", ")), {names[1]});
    if (!ConfigReader(draft).read(root + u'/' + names.first()))
        return false;
    if (!tree::isSet(tree::at(draft.config, u"bundle.name"))) {
        draft.error(Tr::tr("The bundle needs a name: set 'name' under 'bundle'."),
                    draft.config.contains(u"bundle") ? draft.config.keyLocation(u"bundle")
                                                     : SourceLocation{names.first(), 1});
    }
    return true;
}

} // namespace loading
} // namespace flowbench
