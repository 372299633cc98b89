#include "core/common/base/secret_text.h"

#include "core/common/base/json.h"

#include <QRegularExpression>
#include <QUrl>

namespace flowbench {

namespace {

QString inJson(const QString &text)
{
    return QString::fromUtf8(compactJson(text)).sliced(1).chopped(1);
}

/// Escapes `text` as Python's `json` module does by default, with non-ASCII characters as \uXXXX.
QString inAsciiJson(const QString &text)
{
    QString escaped;
    for (const QChar character : inJson(text))
        escaped +=
            character.unicode() < 0x80 ? character : u"\\u%1"_s.arg(uint(character.unicode()), 4, 16, QChar(u'0'));
    return escaped;
}

/// Escapes `text` as Python's `repr` does. For `isBytes`, pass the UTF-8 bytes decoded as Latin-1.
QString inPython(const QString &text, bool isBytes)
{
    static const QHash<QChar, QString> named{
        {u'\\', uR"(\\)"_s}, {u'\n', uR"(\n)"_s}, {u'\r', uR"(\r)"_s}, {u'\t', uR"(\t)"_s}};
    QString escaped;
    for (const QChar character : text) {
        const uint code = character.unicode();
        const bool isCoded = code < 0x20 || (code >= 0x7f && code <= (isBytes ? 0xffU : 0xa0U));
        escaped += named.value(character, isCoded ? u"\\x%1"_s.arg(code, 2, 16, QChar(u'0')) : QString(character));
    }
    return escaped;
}

QStringList spellingsOf(const QString &text)
{
    const QByteArray bytes = text.toUtf8();
    const auto with = [](QString changed, const QString &from, const QString &to) { return changed.replace(from, to); };
    const QString encoded = QString::fromLatin1(QUrl::toPercentEncoding(text));
    QStringList all{text,
                    inJson(text),
                    inAsciiJson(text),
                    inJson(inJson(text)),
                    inJson(inAsciiJson(text)),
                    encoded,
                    with(encoded, u"%20"_s, u"+"_s),
                    with(encoded, u"%2F"_s, u"/"_s),
                    text.toHtmlEscaped(),
                    with(text.toHtmlEscaped(), u"'"_s, u"&#x27;"_s),
                    with(text, u"'"_s, u"''"_s),
                    with(text, u"\""_s, u"\"\""_s)};
    for (const QString &shown : {inPython(text, false), inPython(QString::fromLatin1(bytes), true)})
        all << shown << with(shown, u"'"_s, uR"(\')"_s) << inJson(shown);
    if (text.size() >= SecretRedactor::shortestAnywhere)
        all.append(QString::fromLatin1(bytes.toBase64(QByteArray::OmitTrailingEquals)));
    all.removeDuplicates();
    return all;
}

bool isLetterAt(QStringView text, qsizetype at)
{
    return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || text[at] == u'_');
}

} // namespace

SecretRedactor::SecretRedactor(const QStringList &secrets)
{
    for (const QString &secret : secrets)
        add(secret);
}

void SecretRedactor::add(const QString &secret)
{
    addSpellings(secret, false);
}

void SecretRedactor::addRevealed(const QString &secret)
{
    if (m_revealed.contains(secret))
        return;
    m_revealed.append(secret);
    addSpellings(secret, true);
}

void SecretRedactor::addSpellings(const QString &secret, bool isRevealed)
{
    if (secret.trimmed().size() < (isRevealed ? 1 : shortestWord))
        return;
    QStringList parts{secret.trimmed()};
    // A log may indent or cut the lines of a multi-line secret, so each line is matched separately too.
    for (const QString &line : secret.split(u'\n')) {
        if (line.trimmed().size() >= shortestAnywhere)
            parts.append(line.trimmed());
    }
    parts.removeDuplicates();
    for (const QString &part : std::as_const(parts)) {
        for (const QString &text : spellingsOf(part)) {
            const auto known = std::ranges::find(m_spellings, text, &Spelling::text);
            const bool isWord = !isRevealed && part.size() < shortestAnywhere;
            if (known == m_spellings.end())
                m_spellings.append({text, isWord});
            else
                known->isWord &= isWord;
        }
    }
    std::ranges::stable_sort(m_spellings, std::greater(), [](const Spelling &one) { return one.text.size(); });
}

SecretRedactor SecretRedactor::withoutShortSecrets() const
{
    SecretRedactor longOnes = *this;
    longOnes.m_spellings.removeIf([](const Spelling &one) { return one.isWord || one.text.size() < shortestAnywhere; });
    return longOnes;
}

QString SecretRedactor::hidden(const QString &text, qsizetype newFrom) const
{
    QList<std::pair<qsizetype, qsizetype>> spans;
    for (const Spelling &one : m_spellings) {
        const qsizetype size = one.text.size();
        for (qsizetype at = text.indexOf(one.text); at >= 0; at = text.indexOf(one.text, at + size)) {
            // In `\nabc`, the letter before the word belongs to an escape.
            const bool startsWord = !isLetterAt(text, at - 1) || (at > 1 && text[at - 2] == u'\\');
            if (at + size > newFrom && (!one.isWord || (startsWord && !isLetterAt(text, at + size))))
                spans.emplaceBack(at, at + size);
        }
    }
    if (spans.isEmpty())
        return text;
    std::ranges::sort(spans);
    QString result;
    qsizetype copied = 0;
    for (const auto &[start, end] : std::as_const(spans)) {
        if (start >= copied)
            result += text.sliced(copied, start - copied) + redactedMark.toString();
        copied = std::max(copied, end);
    }
    return result + text.sliced(copied);
}

bool SecretRedactor::isIn(QByteArrayView content) const
{
    const auto isLetter = [&](qsizetype at) {
        return at >= 0 && at < content.size() && QChar::isLetterOrNumber(static_cast<uchar>(content[at]) & 0x7fU);
    };
    return std::ranges::any_of(m_spellings, [&](const Spelling &one) {
        const QByteArray bytes = one.text.toUtf8();
        // Very short spellings are skipped, because any binary file contains every pair of characters.
        qsizetype at = bytes.size() < shortestWord ? -1 : content.indexOf(bytes);
        while (at >= 0 && bytes.size() < shortestAnywhere && (isLetter(at - 1) || isLetter(at + bytes.size())))
            at = content.indexOf(bytes, at + 1);
        return at >= 0;
    });
}

QString withoutSecrets(const QString &text, const SecretRedactor &secrets)
{
    static const QRegularExpression credential(
        uR"((?:\b(?:dapi|dose)[0-9a-f]{32}(?:-\d+)?)"
        uR"(|\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,})"
        uR"(|://[^\s/:@"']*:\K[^\s/@"'{}$]+(?=@))"
        uR"(|[?&](?i:sig|signature|(?:x-amz|x-goog)-(?:signature|credential|security-token)|(?:access_)?token)=\K[\w%.+/=~-]{16,}))"_s);
    return secrets.hidden(text).replace(credential, redactedMark.toString());
}

} // namespace flowbench
