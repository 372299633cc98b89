#include "core/common/base/yaml_errors.h"

#include "core/common/base/yaml.h"

#include <QRegularExpression>

#include <yaml-cpp/exceptions.h>

#include <algorithm>

namespace flowbench::yaml {
namespace {

SourceLocation locationAt(const QString &source, qsizetype offset, const QString &file)
{
    const QStringView before = QStringView(source).left(offset);
    return {file, int(before.count(u'\n')) + 1, int(offset - before.lastIndexOf(u'\n'))};
}

// Returns the offset of an unclosed quote, or -1. yaml-cpp notices one only far below where it opens.
qsizetype openQuote(const QString &source)
{
    static const QRegularExpression pattern(uR"((?<![^\s\[{,])(?:"(?:[^"\\]++|\\.)*+|'(?:[^']++|'')*+)\z)"_s,
                                            QRegularExpression::DotMatchesEverythingOption);
    return pattern.match(source).capturedStart();
}

QString reworded(const std::string &message)
{
    namespace said = YAML::ErrorMsg;
    if (message == said::MAP_VALUE)
        return Tr::tr("Unexpected ':'. Check the indentation, and put text that holds ': ' in quotes.");
    if (message == said::END_OF_MAP || message == said::END_OF_SEQ || message == said::BLOCK_ENTRY
        || message == said::MAP_KEY)
        return Tr::tr("This does not fit the lines above. Check the indentation and the quotes.");
    if (message == said::END_OF_MAP_FLOW)
        return Tr::tr("A '{' is not closed, or a comma is missing. Inside braces, put ${...} in quotes.");
    if (message == said::END_OF_SEQ_FLOW)
        return Tr::tr("A '[' is not closed, or a comma is missing. Inside brackets, put ${...} in quotes.");
    if (message == said::FLOW_END)
        return Tr::tr("A closing bracket has no opening one.");
    if (message.starts_with(said::UNKNOWN_ANCHOR) || message == said::ALIAS_NOT_FOUND)
        return Tr::tr("This alias names no anchor above it. Put text that starts with '*' in quotes.");
    if (message.starts_with(said::INVALID_ESCAPE) || message == said::INVALID_HEX)
        return Tr::tr("Unknown escape in double quotes. Double the backslash, or use single quotes.");
    if (message == said::UNKNOWN_TOKEN)
        return Tr::tr("A value cannot start with this character. Put it in quotes.");
    if (message == said::BAD_FILE) // yaml-cpp reports its own depth limit with this message.
        return tooDeepMessage();
    return Tr::tr("Not valid YAML: %1.").arg(QString::fromStdString(message));
}

} // namespace

QString unquotedBracesMessage()
{
    return Tr::tr("A value that starts with '{{' must be in quotes, such as \"{{job.id}}\".");
}

QString tooDeepMessage()
{
    return Tr::tr("Values are nested more than %1 levels deep.").arg(maxDepth);
}

Error explainSyntaxError(const std::string &message, const QString &source, SourceLocation location)
{
    const auto error = [&](const QString &text) { return Error{Error::Kind::BadInput, text, location}; };
    if (message == YAML::ErrorMsg::EOF_IN_SCALAR || message == YAML::ErrorMsg::DOC_IN_SCALAR) {
        if (const qsizetype quote = openQuote(source); quote >= 0)
            location = locationAt(source, quote, location.file);
        return error(Tr::tr("A quote is not closed."));
    }

    location.line = std::min(location.line, int(source.count(u'\n')) + (source.endsWith(u'\n') ? 0 : 1));
    const QString line = source.section(u'\n', location.line - 1, location.line - 1);
    static const QRegularExpression tab(uR"(^ *\K\t)"_s);
    static const QRegularExpression braces(uR"((?:^\s*-|:) +\K\{\{)"_s);
    if (const QRegularExpressionMatch match = tab.match(line); match.hasMatch()) {
        location.column = int(match.capturedStart()) + 1;
        return error(Tr::tr("This line is indented with a tab. YAML allows only spaces."));
    }
    if (const QRegularExpressionMatch match = braces.match(line); match.hasMatch()) {
        location.column = int(match.capturedStart()) + 1;
        return error(unquotedBracesMessage());
    }
    if (line.startsWith(u"```"))
        return error(Tr::tr("This line is a code fence of Markdown. Remove it, and the one at the other end."));
    // A no-break space turns a key into plain text, which the parser notices only on a later line.
    static const QRegularExpression noBreakSpace(uR"(^[ -]*(?:\w+:)?\K\x{a0})"_s, QRegularExpression::MultilineOption);
    if (const qsizetype found = source.section(u'\n', 0, location.line - 1).indexOf(noBreakSpace); found >= 0) {
        location = locationAt(source, found, location.file);
        return error(Tr::tr("This is a no-break space, which YAML reads as text. Type an ordinary one."));
    }
    return error(reworded(message));
}

} // namespace flowbench::yaml
