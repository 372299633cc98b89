#include "core/common/base/yaml.h"
#include "core/common/base/yaml_errors.h"

#include <QFile>
#include <QHash>
#include <QStringDecoder>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

namespace flowbench::yaml {
namespace {

constexpr qsizetype charactersPerValue = 64;

// Throwing is the only way to stop yaml-cpp.
struct Refusal {
    Error error;
};
struct SecondDocument {};

[[noreturn]] void refuse(const QString &message, const SourceLocation &location)
{
    throw Refusal{{Error::Kind::BadInput, message, location}};
}

struct Value {
    Node node;
    qsizetype weight = 1;
    int depth = 0;
    bool isAlias = false; ///< For a list, true if all of its items are aliases.
};

struct OpenCollection {
    Value value;
    YAML::anchor_t anchor = YAML::NullAnchor;
    Node key; ///< In a map, the key whose value has not been read yet.
    std::optional<QList<Node>> merged;
};

class TreeBuilder : public YAML::EventHandler {
public:
    TreeBuilder(const QByteArray &source, const QString &fileName, Rules rules)
        : m_source(source), m_fileName(fileName), m_rules(rules), m_root(Node::null({fileName, 1, 1}))
    {
    }

    [[nodiscard]] Node root() const { return m_root; }

    /// yaml-cpp counts columns in bytes. Marks mostly ascend, so a long line is scanned only once.
    SourceLocation locate(const YAML::Mark &mark)
    {
        const qsizetype end = std::clamp<qsizetype>(mark.pos, 0, m_source.size());
        const qsizetype lineStart = std::clamp<qsizetype>(mark.pos - mark.column, 0, end);
        if (m_scanned <= lineStart || m_scanned > end) {
            m_scanned = lineStart;
            m_column = 1;
        }
        for (; m_scanned < end; ++m_scanned)
            m_column += (m_source.at(m_scanned) & 0xC0) == 0x80 ? 0 : 1;
        return {m_fileName, mark.line + 1, m_column};
    }

    void OnDocumentStart(const YAML::Mark &mark) override
    {
        if (!std::exchange(m_hasStarted, true))
            return;
        // yaml-cpp takes text that is indented less than the first line for another document.
        if (!from(mark).startsWith("---") && !m_source.left(mark.pos).contains("\n..."))
            throw YAML::ParserException(mark, YAML::ErrorMsg::END_OF_MAP);
        if (m_rules == Rules::OfBundles)
            throw SecondDocument();
        m_furtherDocument = locate(mark);
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark &mark, YAML::anchor_t anchor) override
    {
        const QString spelling = nullSpelling(mark);
        // yaml-cpp gives an empty value the mark of whatever follows it, so use the location of what precedes it.
        const bool isEmptyValue = spelling.isEmpty() && !m_open.empty();
        const Node &before = !isEmptyValue                   ? m_root
                             : m_open.back().key.isMissing() ? m_open.back().value.node
                                                             : m_open.back().key;
        finish({Node::null(isEmptyValue ? before.location() : locate(mark), spelling)}, anchor, 1);
    }

    void OnAlias(const YAML::Mark &mark, YAML::anchor_t anchor) override
    {
        if (!m_anchors.contains(anchor))
            refuse(Tr::tr("An alias cannot stand inside its own anchor."), locate(mark));
        Value value = m_anchors.value(anchor);
        value.isAlias = true;
        if (value.depth + int(m_open.size()) > maxDepth)
            refuse(tooDeepMessage(), locate(mark));
        finish(value, YAML::NullAnchor, value.weight);
    }

    void OnScalar(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                  const std::string &text) override
    {
        checkTag(tag, mark);
        const bool isQuoted = tag == "!" || tag.ends_with(":str");
        const Node node = tag.ends_with(":null") ? Node::null(locate(mark))
                                                 : Node::scalar(QString::fromStdString(text), locate(mark),
                                                                isQuoted ? Node::Style::Quoted : Node::Style::Plain);
        const qsizetype weight = 1 + qsizetype(text.size()) / charactersPerValue;
        finish({node, weight}, anchor, weight);
    }

    void OnSequenceStart(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        checkTag(tag, mark);
        open(Node::list({}, locate(mark)), anchor);
    }
    void OnSequenceEnd() override { close(); }

    void OnMapStart(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override
    {
        checkTag(tag, mark);
        if (expectsKey() && mark.pos > 0 && m_source.mid(mark.pos - 1, 2) == "{{")
            refuse(unquotedBracesMessage(), m_open.back().value.node.location());
        open(Node::map(locate(mark)), anchor);
    }
    void OnMapEnd() override { close(); }

private:
    [[nodiscard]] QByteArrayView from(const YAML::Mark &mark) const
    {
        return QByteArrayView(m_source).sliced(std::clamp<qsizetype>(mark.pos, 0, m_source.size()));
    }

    [[nodiscard]] bool expectsKey() const
    {
        return !m_open.empty() && m_open.back().value.node.isMap() && m_open.back().key.isMissing();
    }

    [[nodiscard]] QString nullSpelling(const YAML::Mark &mark) const
    {
        const QByteArrayView rest = from(mark);
        for (const QByteArrayView word : {"~", "null", "Null", "NULL"}) {
            if (!rest.startsWith(word))
                continue;
            const bool endsHere = rest.size() == word.size() || QByteArrayView(" \t\n,]}").contains(rest[word.size()]);
            if (endsHere || expectsKey())
                return QString::fromLatin1(word);
        }
        return {};
    }

    void checkTag(const std::string &tag, const YAML::Mark &mark)
    {
        if (tag.empty() || tag == "?" || tag == "!")
            return;
        static const QStringList known{u"str"_s,  u"int"_s, u"float"_s, u"bool"_s,
                                       u"null"_s, u"map"_s, u"seq"_s,   u"timestamp"_s};
        const QString name = QString::fromStdString(tag).replace(u"tag:yaml.org,2002:"_s, u"!!"_s);
        if (!name.startsWith(u"!!") || !known.contains(name.mid(2)))
            refuse(Tr::tr("Unknown tag '%1'. Put text that starts with '!' in quotes.").arg(name), locate(mark));
    }

    void open(const Node &node, YAML::anchor_t anchor)
    {
        if (int(m_open.size()) >= maxDepth)
            refuse(tooDeepMessage(), node.location());
        m_open.push_back({{node, 1, 1, node.isList()}, anchor});
    }

    void close()
    {
        OpenCollection closed = std::move(m_open.back());
        m_open.pop_back();
        if (closed.merged) {
            Node all = Node::map(closed.value.node.location());
            for (const Node &source : *closed.merged << closed.value.node) {
                for (const Entry &entry : source.entries())
                    all.set(entry.key, entry.value);
            }
            closed.value.node = all;
        }
        finish(std::move(closed.value), closed.anchor, 1);
    }

    void finish(Value value, YAML::anchor_t anchor, qsizetype addedWeight)
    {
        m_weight += addedWeight;
        if (m_weight > maxValues) {
            refuse(Tr::tr("With its aliases expanded, the file holds more than %L1 values.").arg(maxValues),
                   value.node.location());
        }
        if (anchor != YAML::NullAnchor) {
            value.node.markAnchor();
            m_anchors.insert(anchor, value);
        }
        if (m_open.empty() && m_furtherDocument && !value.node.isNull()) {
            refuse(Tr::tr("A second YAML document starts here, and would not be read. Remove the line '---', or move "
                          "what follows it to a file of its own."),
                   *m_furtherDocument);
        }
        if (m_open.empty()) {
            m_root = m_furtherDocument ? m_root : value.node;
            return;
        }
        OpenCollection &parent = m_open.back();
        parent.value.weight += value.weight;
        parent.value.depth = std::max(parent.value.depth, value.depth + 1);
        parent.value.isAlias = parent.value.isAlias && value.isAlias;
        if (parent.value.node.isList())
            parent.value.node.append(value.node);
        else if (!parent.key.isMissing())
            addEntry(parent, std::exchange(parent.key, {}), value);
        else if (value.node.isList() || value.node.isMap())
            refuse(Tr::tr("A list or a map cannot be a key."), value.node.location());
        else
            parent.key = value.node;
    }

    void addEntry(OpenCollection &map, const Node &key, const Value &value) const
    {
        if (key.isPlain() && key.text() == u"<<") {
            if (map.merged)
                refuse(Tr::tr("A map can hold only one '<<'. Give it a list of aliases."), key.location());
            map.merged = value.node.isList() ? value.node.items() : QList{value.node};
            if (!value.isAlias || !std::ranges::all_of(*map.merged, &Node::isMap))
                refuse(Tr::tr("'<<' takes the alias of a map, or a list of such aliases."), key.location());
            return;
        }
        if (m_rules == Rules::Strict && map.value.node.contains(key.text())) {
            refuse(Tr::tr("The key '%1' is already given on line %2.")
                       .arg(key.text(), QString::number(map.value.node.keyLocation(key.text()).line)),
                   key.location());
        }
        map.value.node.set(key, value.node);
    }

    QByteArray m_source;
    QString m_fileName;
    Rules m_rules;
    Node m_root;
    std::vector<OpenCollection> m_open;
    QHash<YAML::anchor_t, Value> m_anchors;
    qsizetype m_weight = 0;
    qsizetype m_scanned = 0;
    int m_column = 1;
    bool m_hasStarted = false;
    std::optional<SourceLocation> m_furtherDocument;
};

} // namespace

Result<Node> parse(const QByteArray &content, const QString &fileName, Rules rules)
{
    if (content.size() > maxFileBytes)
        return badInput(Tr::tr("The file is larger than %1 MB.").arg(maxFileBytes >> 20), {fileName});
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = decoder(content);
    if (decoder.hasError() || text.contains(QChar(0)))
        return badInput(Tr::tr("The file is not UTF-8 text. Save it as UTF-8."), {fileName});
    text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n');

    QByteArray source = text.toUtf8();
    // yaml-cpp accepts an unclosed quote when the file ends in a line break, but not when a comment follows.
    if (source.sliced(source.lastIndexOf('\n') + 1).trimmed().isEmpty())
        source = source.left(source.lastIndexOf('\n') + 1) + '#';

    TreeBuilder builder(source, fileName, rules);
    try {
        std::istringstream stream(source.toStdString());
        YAML::Parser parser(stream);
        // The loop is bounded, because a stray comma makes yaml-cpp report empty documents forever.
        for (qsizetype left = source.count("\n---") + 2; left > 0 && parser.HandleNextDocument(builder);)
            --left;
    } catch (const SecondDocument &) {
        return builder.root();
    } catch (const Refusal &refusal) {
        return fail(refusal.error);
    } catch (const YAML::Exception &exception) {
        return fail(explainSyntaxError(exception.msg, text, builder.locate(exception.mark)));
    }
    return builder.root();
}

Result<Node> parseFile(const QString &path, const QString &fileName, Rules rules)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return badInput(Tr::tr("Cannot read the file: %1").arg(file.errorString()), {fileName});
    return parse(file.read(maxFileBytes + 1), fileName, rules);
}

} // namespace flowbench::yaml
