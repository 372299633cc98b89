#include "core/model/bundle/field_types.h"

#include "core/common/base/text.h"

#include <map>

namespace flowbench::loading {
namespace {

constexpr QStringView table =
#include "field_table.inc"
    ;

class FieldTypes {
public:
    FieldTypes()
    {
        using Kind = FieldType::Kind;
        m_types = {{u"any", {Kind::Any}},
                   {u"text", {Kind::Text}},
                   {u"integer", {Kind::Integer}},
                   {u"number", {Kind::Number}},
                   {u"boolean", {Kind::Boolean}}};
        FieldType *current = nullptr;
        for (const QStringView line : table.tokenize(u'\n', Qt::SkipEmptyParts)) {
            if (line.startsWith(u'#'))
                continue;
            QList<QStringView> words = line.split(u' ', Qt::SkipEmptyParts);
            if (!line.startsWith(u' ')) {
                current = &named(words.takeFirst());
                current->kind = Kind::Record;
            }
            for (const QStringView word : words)
                addMember(*current, word);
        }
        for (const auto &[type, base] : m_bases) {
            type->fields.insert(base->fields);
            type->required += base->required;
        }
    }

    [[nodiscard]] const FieldType &root() const { return m_types.at(u"Root"); }

private:
    FieldType &named(QStringView name)
    {
        FieldType &type = m_types[name];
        if (name.startsWith(u'[') || name.startsWith(u'{')) {
            type.kind = name.startsWith(u'[') ? FieldType::Kind::List : FieldType::Kind::Map;
            type.element = &named(name.sliced(1).chopped(1));
        }
        return type;
    }

    void addMember(FieldType &type, QStringView word)
    {
        if (word.startsWith(u'=')) {
            type.kind = FieldType::Kind::Text;
            type.choices.append(word.sliced(1).toString());
            return;
        }
        if (word.startsWith(u'+')) {
            m_bases.emplaceBack(&type, &named(word.sliced(1)));
            return;
        }
        const qsizetype colon = word.indexOf(u':');
        QString name = word.left(colon).toString();
        if (name.endsWith(u'!')) {
            name.chop(1);
            type.required.append(name);
        }
        (name == u"*" ? type.element : type.fields[name]) = &named(word.sliced(colon + 1));
    }

    std::map<QStringView, FieldType> m_types;
    QList<std::pair<FieldType *, const FieldType *>> m_bases;
};

} // namespace

const FieldType *FieldType::below(const QString &key) const
{
    return kind == Kind::Any ? this : fields.value(key, element);
}

const FieldType &rootType()
{
    static const FieldTypes types;
    return types.root();
}

} // namespace flowbench::loading
