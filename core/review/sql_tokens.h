#pragma once

#include "core/base/text.h"

namespace flowbench::review {

/// Stands for a piece of text that only the run can tell.
inline constexpr QChar unknownText = u'…';

struct SqlToken {
    enum class Kind { Name, Text, Sign };

    Kind kind = Kind::Sign;
    QString text;      ///< Without its quotes. A name's parts are joined by dots.
    QString keyword;   ///< In capitals, of a sign or of a name that is one bare word.
    QStringList parts; ///< Of a name.
    qsizetype start = 0;
};

/// Without comments. `IDENTIFIER(...)` is the name that it gives with those `:name` parameters.
[[nodiscard]] QList<SqlToken> sqlTokens(const QString &sql, const TextMap &parameters = {});

/// The catalog and schema that names without them are in.
struct SqlSession {
    QString catalog = unknownText;
    QString schema = unknownText;

    /// Whether a `USE` or `SET CATALOG` starts at that token. If so, it takes effect.
    bool follow(const QList<SqlToken> &tokens, qsizetype at);
    /// With what the name of a table, or for a `count` of 2 that of a schema, leaves out.
    [[nodiscard]] QStringList completed(const QStringList &parts, qsizetype count = 3) const;
};

} // namespace flowbench::review
