#pragma once

#include <QMap>
#include <QTemporaryDir>

namespace flowbench::test {

/// A folder that holds the given files, and is removed with this object.
class TempFolder {
public:
    explicit TempFolder(const QMap<QString, QByteArray> &files = {});

    [[nodiscard]] QString path(const QString &relative = {}) const;
    void write(const QString &relative, const QByteArray &content) const;
    [[nodiscard]] QByteArray read(const QString &relative) const;

private:
    QTemporaryDir m_folder;
};

} // namespace flowbench::test
