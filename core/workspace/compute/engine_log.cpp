#include "core/workspace/compute/engine_log.h"

#include "core/common/base/text.h"

#include <QFile>

namespace flowbench {

void EngineLog::hide(const std::shared_ptr<const SecretRedactor> &secrets)
{
    constexpr qsizetype mostRemembered = 20;
    if (m_secrets.contains(secrets))
        return;
    m_secrets.append(secrets);
    const auto gone = std::ranges::find_if(m_secrets, [](const auto &known) { return known.use_count() == 1; });
    if (m_secrets.size() > mostRemembered && gone != m_secrets.end())
        m_secrets.erase(gone);
}

QString EngineLog::hidden(QString text) const
{
    for (const std::shared_ptr<const SecretRedactor> &secrets : m_secrets)
        text = secrets->hidden(text);
    return withoutSecrets(text);
}

void EngineLog::append(const QString &entry)
{
    constexpr qint64 maxBytes = 10'000'000;
    QFile file(m_file);
    if (const QString earlier = m_file + u".1"_s; file.size() > maxBytes) {
        QFile::remove(earlier);
        QFile::rename(m_file, earlier);
    }
    if (file.open(QIODevice::Append))
        file.write(hidden(entry).toUtf8());
}

} // namespace flowbench
