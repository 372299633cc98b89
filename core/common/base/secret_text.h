#pragma once

#include <QByteArrayList>
#include <QStringList>

namespace flowbench {

inline constexpr QStringView redactedMark = u"[REDACTED]";

/// Finds secrets as they are, line by line, and as JSON, Python, URLs, HTML, SQL and Base64 spell them. Cheap to copy.
class SecretScrub {
public:
    /// A secret of fewer characters turns up by chance, so it counts only as a word of its own.
    static constexpr qsizetype shortestAnywhere = 6;
    static constexpr qsizetype shortestWord = 3;

    SecretScrub() = default;
    explicit SecretScrub(const QStringList &secrets);

    void add(const QString &secret);
    /// For one that a task was handed. As on Databricks, text has it hidden wherever it stands, however short it is.
    void addHandedOut(const QString &secret);

    [[nodiscard]] const QStringList &handedOut() const { return m_handedOut; }
    [[nodiscard]] qsizetype longest() const { return m_spellings.isEmpty() ? 0 : m_spellings.first().text.size(); }
    /// For names and settings, in which a short secret is most likely an ordinary word.
    [[nodiscard]] SecretScrub withoutShortOnes() const;

    /// A secret that ends before `newFrom` stays, since that part was hidden already.
    [[nodiscard]] QString hidden(const QString &text, qsizetype newFrom = 0) const;
    [[nodiscard]] bool isIn(QByteArrayView content) const;

private:
    struct Spelling {
        QString text;
        bool isWord = false;
    };

    void addSpellings(const QString &secret, bool isHandedOut);

    QList<Spelling> m_spellings; ///< Longest first, since one may hold another.
    QStringList m_handedOut;
};

/// Hides the secrets, and whatever looks like a Databricks token, a password in a URL or the signature of a link.
[[nodiscard]] QString withoutSecrets(const QString &text, const SecretScrub &secrets = {});

} // namespace flowbench
