#pragma once

#include "core/common/base/json.h"

#include <QProcessEnvironment>

namespace flowbench {

/// Text with `{{ expressions }}`, in the part of Jinja's syntax that docs/lineage.md lists. Cheap to copy.
class TextTemplate {
public:
    struct Scope {
        QJsonObject names;
        QJsonValue result = QJsonValue::Undefined;
        const QProcessEnvironment *environment = nullptr;
    };
    using Expression = std::function<Result<QJsonValue>(const Scope &)>;

    [[nodiscard]] static bool isOne(const QString &text) { return text.contains(u"{{") || text.contains(u"{%"); }
    /// `names` are those that it may use. An error says what is wrong, without a place.
    [[nodiscard]] static Result<TextTemplate> parse(const QString &text, const QStringList &names);

    /// One expression alone keeps its type; anything else gives text.
    [[nodiscard]] Result<QJsonValue> evaluate(const Scope &scope) const;

private:
    QList<Expression> m_parts;
};

} // namespace flowbench
