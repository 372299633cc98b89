#include "ui/state/drafts.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/json.h"

#include <QDir>
#include <QUuid>

namespace flowbench::ui {
namespace {

constexpr int formatVersion = 1;

QString draftsFolder()
{
    return homeFolder() + u"/drafts"_s;
}

QString lockOf(const QString &file)
{
    return file + u".lock"_s;
}

} // namespace

DraftFile::DraftFile()
    : m_file(u"%1/%2.json"_s.arg(draftsFolder(), QUuid::createUuid().toString(QUuid::Id128))), m_lock(lockOf(m_file))
{
    m_writer.setMaxThreadCount(1);
}

DraftFile::~DraftFile()
{
    clear();
    m_writer.waitForDone();
}

void DraftFile::write(const Draft &draft)
{
    const QJsonObject content{{u"flowbench"_s, formatVersion},
                              {u"bundle"_s, draft.bundleRoot},
                              {u"path"_s, draft.path},
                              {u"job"_s, draft.job},
                              {u"text"_s, QString::fromUtf8(draft.text)}};
    m_writer.start([this, content] {
        // A scenario may hold secrets.
        if (makeFolder(draftsFolder(), FileAccess::OwnerOnly) && (m_lock.isLocked() || m_lock.tryLock()))
            std::ignore = writeFile(m_file, compactJson(content), FileAccess::OwnerOnly);
    });
}

void DraftFile::clear()
{
    m_writer.start([this] { QFile::remove(m_file); });
}

void DraftFile::remove(const Draft &lost)
{
    m_writer.start([file = lost.file] { QFile::remove(file); });
}

QList<Draft> lostDrafts()
{
    QList<Draft> drafts;
    for (const QFileInfo &file : QDir(draftsFolder()).entryInfoList({u"*.json"_s}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockOf(file.filePath()));
        lock.setStaleLockTime(0);
        const QJsonValue content = readFile(file.filePath()).and_then(parseJson).value_or(QJsonValue());
        if (content[u"flowbench"] == formatVersion && lock.tryLock()) {
            drafts.append({content[u"bundle"].toString(), content[u"path"].toString(), content[u"job"].toString(),
                           content[u"text"].toString().toUtf8(), file.lastModified(), file.filePath()});
        }
    }
    return drafts;
}

} // namespace flowbench::ui
