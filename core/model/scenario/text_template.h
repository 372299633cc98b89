#pragma once

#include "core/common/base/json.h"

#include <QProcessEnvironment>

namespace flowbench {

/// Text with `{{ expressions }}`, in the subset of Jinja's syntax that docs/lineage.md lists. Cheap to copy.
class TextTemplate {
public:
    struct Scope {
        QJsonObject names;
        QJsonValue result = QJsonValue::Undefined;
        const QProcessEnvironment *environment = nullptr;
    };
    using Expression = std::function<Result<QJsonValue>(const Scope &)>;

    [[nodiscard]] static bool isTemplateText(const QString &text)
    {
        return text.contains(u"{{") || text.contains(u"{%");
    }
    /// `names` are the variables that the text may use. An error has a message but no location.
    [[nodiscard]] static Result<TextTemplate> parse(const QString &text, const QStringList &names);

    /// If the text is a single expression, the result keeps its type. Otherwise the result is a string.
    [[nodiscard]] Result<QJsonValue> evaluate(const Scope &scope) const;

private:
    QList<Expression> m_parts;
};

} // namespace flowbench
