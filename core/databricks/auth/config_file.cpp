#include "core/databricks/auth/config_file.h"

#include "core/common/base/files.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringConverter>

namespace flowbench {
namespace {

constexpr qint64 maxFileBytes = qint64(1024) * 1024;
constexpr QStringView settingsSection = u"__settings__";

QString configPath()
{
    const QString named = qEnvironmentVariable("DATABRICKS_CONFIG_FILE");
    if (named.isEmpty())
        return QDir::home().filePath(u".databrickscfg"_s);
    return named.startsWith(u"~/") ? QDir::homePath() + named.mid(1) : named;
}

Result<QByteArray> readBytes(const QString &path)
{
    const QFileInfo file(path);
    if (file.size() > maxFileBytes)
        return badInput(Tr::tr("It is larger than 1 MB, so it is no file of profiles."), {path});
    return file.exists() ? readFile(path) : QByteArray();
}

QStringConverter::Encoding encodingOf(const QByteArray &bytes)
{
    return QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8);
}

QString decoded(const QByteArray &bytes)
{
    return QStringDecoder(encodingOf(bytes))(bytes);
}

/// Strips surrounding quotes and a trailing comment. A `#` with no space before it stays: it may be part of a secret.
QString bareValue(const QString &text)
{
    static const QRegularExpression quoted(uR"(\A\s*(["'])(.*?)\1\s*(?:[#;].*)?\z)"_s);
    static const QRegularExpression comment(uR"(\s[#;].*)"_s);
    const QRegularExpressionMatch match = quoted.match(text);
    return (match.hasMatch() ? match.captured(2) : QString(text).remove(comment)).trimmed();
}

void spoil(ConfigSection &section, const QString &message, const SourceLocation &location)
{
    if (!section.problem)
        section.problem = badInput(message, location).value();
}

void readEntry(ConfigSection &section, const QString &line, const SourceLocation &location)
{
    static const QRegularExpression entry(uR"(\A([\w.-]+)\s*[=:](?!//)(.*)\z)"_s);
    const QRegularExpressionMatch match = entry.match(line);
    if (!match.hasMatch()) {
        spoil(section, Tr::tr("This line is not 'key = value', a [profile] or a comment."), location);
        return;
    }
    const QString key = match.captured(1).toLower();
    const QString value = bareValue(match.captured(2));
    if (value.isEmpty())
        return;
    if (const ConfigValue earlier = section.values.value(key); earlier.text.isEmpty())
        section.values.insert(key, {value, location});
    else if (earlier.text != value)
        spoil(section, Tr::tr("Line %1 gives this key another value. Remove one.").arg(earlier.location.line),
              location);
}

QList<ConfigSection> readSections(const QString &text, const QString &path)
{
    static const QRegularExpression lineEnd(u"\r\n?|\n"_s);
    static const QRegularExpression heading(uR"(\A\[([^\[\]]+)\]\s*(?:[#;].*)?\z)"_s);
    QList<ConfigSection> sections;
    SourceLocation location{path};
    for (const QString &written : text.split(lineEnd)) {
        ++location.line;
        const QString line = written.trimmed();
        if (line.isEmpty() || line.startsWith(u'#') || line.startsWith(u';'))
            continue;
        if (line.startsWith(u'[')) {
            sections.append({heading.match(line).captured(1).trimmed(), location});
            if (sections.last().name.isEmpty())
                spoil(sections.last(), Tr::tr("A profile's heading must be [name]."), location);
            continue;
        }
        if (sections.isEmpty()) {
            sections.append({{}, location});
            spoil(sections.last(), Tr::tr("This line needs a heading above it, such as [DEFAULT]."), location);
        }
        readEntry(sections.last(), line, location);
    }
    return sections;
}

/// Handles a repeated section. Two that differ are an error: merging could pair one's token with the other's host.
void foldRepeat(ConfigSection &first, const ConfigSection &repeat)
{
    const bool isSame = first.values.keys() == repeat.values.keys()
                        && std::ranges::equal(first.values, repeat.values, {}, &ConfigValue::text, &ConfigValue::text);
    if (!first.problem)
        first.problem = repeat.problem;
    if (first.values.isEmpty())
        first.values = repeat.values;
    else if (!isSame && !repeat.values.isEmpty())
        spoil(first,
              Tr::tr("The profile '%1' is also on line %2, with other values. Remove or rename one.")
                  .arg(first.name, QString::number(first.location.line)),
              repeat.location);
}

} // namespace

const ConfigSection *ConfigFile::profile(const QString &name) const
{
    const auto found = std::ranges::find(profiles, name, &ConfigSection::name);
    return found == profiles.end() ? nullptr : &*found;
}

Result<ConfigFile> readConfigFile()
{
    const QString path = configPath();
    const QByteArray bytes = TRY(readBytes(path));
    ConfigFile file{path};
    QHash<QString, qsizetype> positions;
    for (const ConfigSection &section : readSections(decoded(bytes), path)) {
        if (section.name == settingsSection)
            continue;
        if (positions.contains(section.name)) {
            foldRepeat(file.profiles[positions[section.name]], section);
        } else {
            positions.insert(section.name, file.profiles.size());
            file.profiles.append(section);
        }
    }
    return file;
}

Result<> checkProfileName(const QString &name)
{
    static const QRegularExpression unfit(uR"([\[\]\p{C}\p{Zl}\p{Zp}])"_s);
    if (name.isEmpty() || name != name.trimmed() || name.contains(unfit) || name == settingsSection)
        return badInput(Tr::tr("A profile cannot have that name. Take one such as 'dev'."));
    return {};
}

Result<> appendProfile(const QString &name, const TextMap &values)
{
    const QString path = configPath();
    TRY(checkProfileName(name));
    TRY(makeFolder(QFileInfo(path).absolutePath()));
    const QByteArray bytes = TRY(readBytes(path));
    const QString before = decoded(bytes);
    QString added = before.isEmpty() ? QString() : before.endsWith(u'\n') ? u"\n"_s : u"\n\n"_s;
    added += u"[%1]\n"_s.arg(name);
    for (const auto &[key, value] : values.asKeyValueRange())
        added += u"%1 = %2\n"_s.arg(key, value);
    if (before.contains(u"\r\n"))
        added.replace(u'\n', u"\r\n"_s);

    const QByteArray encoded = QStringEncoder(encodingOf(bytes))(added);
    QFile file(path);
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered, QFile::ReadOwner | QFile::WriteOwner)
        || file.write(encoded) != encoded.size()) {
        const QString cause = file.errorString();
        if (file.isOpen())
            file.resize(bytes.size());
        return fail(Error::Kind::Io, Tr::tr("Cannot write %1: %2").arg(path, cause));
    }
    return {};
}

} // namespace flowbench
