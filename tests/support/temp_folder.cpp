#include "support/temp_folder.h"

#include "core/common/base/files.h"

namespace flowbench::test {

TempFolder::TempFolder(const QMap<QString, QByteArray> &files)
{
    for (const auto &[name, content] : files.asKeyValueRange())
        write(name, content);
}

QString TempFolder::path(const QString &relative) const
{
    return relative.isEmpty() ? m_folder.path() : m_folder.filePath(relative);
}

void TempFolder::write(const QString &relative, const QByteArray &content) const
{
    if (const Result<> written = writeFile(path(relative), content); !written)
        qFatal("%s", qPrintable(written.error().text()));
}

QByteArray TempFolder::read(const QString &relative) const
{
    return readFile(path(relative)).value_or(QByteArray());
}

} // namespace flowbench::test
