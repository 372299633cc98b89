#pragma once

#include "core/base/result.h"

#include <QVariant>

#include <functional>
#include <memory>

namespace flowbench {

/// A connection to a SQLite file that other processes may be writing too. Use it on the thread that opened it.
class Database {
public:
    using Row = QVariantList;

    /// `migrations[N]` holds the statements that lead from format version N to the next. A newer file is refused.
    [[nodiscard]] static Result<std::shared_ptr<Database>> open(const QString &file,
                                                                const QList<QStringList> &migrations);
    explicit Database(QString file);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    [[nodiscard]] Result<QList<Row>> query(const QString &sql, const Row &values = {});
    [[nodiscard]] Result<> run(const QString &sql, const Row &values = {});
    /// All of `work` or none of it.
    [[nodiscard]] Result<> transaction(const std::function<Result<>()> &work);

private:
    [[nodiscard]] Result<> migrate(const QList<QStringList> &migrations);
    [[nodiscard]] Result<int> version();

    QString m_file;
    QString m_connection;
};

} // namespace flowbench
