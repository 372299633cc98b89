#pragma once

#include "core/review/sql_tokens.h"

namespace flowbench::review {

struct SqlWrite {
    QString target; ///< A name or path. When it is not known, the statement's first words.
    bool isKnown = true;
};

/// What the statements change outside `schema`, a `catalog.schema`. One of an unknown kind counts too.
[[nodiscard]] QList<SqlWrite> writesOutside(const QString &schema, const QString &sql, SqlSession &session);

} // namespace flowbench::review
