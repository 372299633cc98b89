#include "ui/inspector/typed_text.h"

#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_text.h"

#include <QRegularExpression>

namespace flowbench::ui {

yaml::Node parseTyped(const QString &text)
{
    static const QRegularExpression flow(uR"(\A\s*(\[.*\]|\{(?!\{).*\}|".*"|'.*')\s*\z)"_s,
                                         QRegularExpression::DotMatchesEverythingOption);
    if (!text.contains(flow))
        return typedNode(text);
    // The text is parsed as a map's value, so that the parser rejects anything that follows it.
    const yaml::Node value = yaml::parse("value: " + text.toUtf8(), {}).value_or(yaml::Node())[u"value"];
    return value.isMissing() ? yaml::Node::scalar(text) : value;
}

QString typedText(const yaml::Node &value)
{
    if (value.isNull())
        return u"null"_s;
    return value.isScalar() && sameValue(parseTyped(value.text()), value) ? value.text() : inlineYaml(value);
}

} // namespace flowbench::ui
