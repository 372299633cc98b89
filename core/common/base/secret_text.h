#pragma once

#include <QByteArrayList>
#include <QStringList>

namespace flowbench {

inline constexpr QStringView redactedMark = u"[REDACTED]";

/// Finds secrets in text: verbatim, line by line, or encoded as JSON, Python, URL, HTML, SQL or Base64. Cheap to copy.
class SecretRedactor {
public:
    /// A secret shorter than this could occur by chance, so it matches only as a whole word.
    static constexpr qsizetype shortestAnywhere = 6;
    static constexpr qsizetype shortestWord = 3;

    SecretRedactor() = default;
    explicit SecretRedactor(const QStringList &secrets);

    void add(const QString &secret);
    /// Adds a secret that a task was given. As on Databricks, it is redacted wherever it occurs, however short it is.
    void addRevealed(const QString &secret);

    [[nodiscard]] const QStringList &revealed() const { return m_revealed; }
    [[nodiscard]] qsizetype longest() const { return m_spellings.isEmpty() ? 0 : m_spellings.first().text.size(); }
    /// Returns a copy without the short secrets, for names and settings, where they are most likely ordinary words.
    [[nodiscard]] SecretRedactor withoutShortSecrets() const;

    /// Returns `text` with the secrets redacted. Skips matches that end by `newFrom`: that part is already redacted.
    [[nodiscard]] QString hidden(const QString &text, qsizetype newFrom = 0) const;
    [[nodiscard]] bool isIn(QByteArrayView content) const;

private:
    struct Spelling {
        QString text;
        bool isWord = false;
    };

    void addSpellings(const QString &secret, bool isRevealed);

    QList<Spelling> m_spellings; ///< Longest first, since one spelling may contain another.
    QStringList m_revealed;
};

/// Hides the secrets, and whatever looks like a Databricks token, a password in a URL or the signature of a link.
[[nodiscard]] QString withoutSecrets(const QString &text, const SecretRedactor &secrets = {});

} // namespace flowbench
