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

    /// `migrations[N]` holds the statements that lead from format version N to the next. A newer file is refused.
    /// One that is damaged is set aside, and a new one takes its place.
    [[nodiscard]] static Result<std::shared_ptr<Database>> open(const QString &file,
                                                                const QList<QStringList> &migrations);
    /// Reads all of the file, and changes nothing. A file that is not there is sound.
    [[nodiscard]] static Result<> check(const QString &file);
    /// Tells once that the file was set aside; else empty.
    [[nodiscard]] static QString takeDamageNews(const QString &file);
    /// Makes the next open() check all of the file.
    static void suspect(const QString &file);

    explicit Database(QString file);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    [[nodiscard]] Result<QList<Row>> query(const QString &sql, const Row &values = {});
    [[nodiscard]] Result<> run(const QString &sql, const Row &values = {});
    /// All of `work` or none of it.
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
