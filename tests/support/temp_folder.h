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

protected:
    explicit TempFolder(const char *pattern) : m_folder(QString::fromUtf8(pattern)) {}

private:
    QTemporaryDir m_folder;
};

/// One that a task sees too. The usual temporary folder is each run's own.
class MeetingPlace : public TempFolder {
public:
    MeetingPlace() : TempFolder("/dev/shm/flowbench-test-XXXXXX") {}
};

} // namespace flowbench::test
