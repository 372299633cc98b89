#pragma once

#include "core/common/base/result.h"

#include <QVariant>

#include <functional>
#include <memory>

namespace flowbench {

/// A connection to a SQLite file that other processes may be writing too. Use it on the thread that opened it.
class Database {
public:
    using Row = QVariantList;

    /// `migrations[N]` holds the statements that upgrade format version N to N + 1. A newer file is refused.
    /// A damaged file is renamed, and a new one takes its place.
    [[nodiscard]] static Result<std::shared_ptr<Database>> open(const QString &file,
                                                                const QList<QStringList> &migrations);
    /// Checks the whole file for corruption, without changing it. A missing file passes.
    [[nodiscard]] static Result<> check(const QString &file);
    /// Returns a message for the user if the file was set aside as damaged, but only once. Otherwise it is empty.
    [[nodiscard]] static QString takeCorruptionNotice(const QString &file);
    /// Makes the next open() check the whole file for corruption.
    static void suspect(const QString &file);

    explicit Database(QString file);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    [[nodiscard]] Result<QList<Row>> query(const QString &sql, const Row &values = {});
    [[nodiscard]] Result<> run(const QString &sql, const Row &values = {});
    /// Commits if `work` succeeds, and rolls back otherwise.
    [[nodiscard]] Result<> transaction(const std::function<Result<>()> &work);

private:
    [[nodiscard]] static Result<std::shared_ptr<Database>> connectTo(const QString &file, const QString &options = {});
    [[nodiscard]] static Result<> setAsideIfDamaged(const QString &file);
    [[nodiscard]] Result<> migrate(const QList<QStringList> &migrations);
    [[nodiscard]] Result<int> version();

    QString m_file;
    QString m_connection;
};

} // namespace flowbench
