#include "core/workspace/data_api/volume_files_api.h"

#include "core/common/base/files.h"
#include "core/workspace/data_api/calls.h"
#include "core/workspace/data_api/confined_path.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QLocale>
#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr qsizetype volumeSteps = 4;

struct VolumePath {
    QString path;      ///< The full path, starting with /Volumes.
    QString volume;    ///< The volume's folder.
    QStringList steps; ///< The path components below the volume's folder.
    QFileInfo file;
};

Result<VolumePath> volumePathOf(const ApiCall &call, const Sandbox &sandbox)
{
    const QStringList steps = TRY(stepsOfPath(u'/' + call.text(u"path")));
    const QString path = u'/' + steps.join(u'/');
    if (steps.value(0) != u"Volumes" || steps.size() < volumeSteps)
        return badInput(u"Path (%1) must start with /Volumes/CATALOG/SCHEMA/VOLUME."_s.arg(path));
    // An external volume is a link to the sandbox's stand-in for cloud storage.
    const QString volume =
        TRY(confinedFile(sandbox.dataFolder, QStringList{u"volumes"_s} + steps.mid(1, volumeSteps - 1)));
    if (sandbox.isStrict && !QFileInfo::exists(volume))
        return fail(Error::Kind::NotFound, u"The volume of %1 does not exist."_s.arg(path));
    const QString file = TRY(confinedFile(volume, steps.mid(volumeSteps)));
    return VolumePath{path, volume, steps.mid(volumeSteps), QFileInfo(file)};
}

tl::unexpected<Error> missing(const QString &kind, const VolumePath &place)
{
    return failWithCode(Error::Kind::NotFound, u"NOT_FOUND"_s, u"There is no %1 at %2."_s.arg(kind, place.path));
}

tl::unexpected<Error> fileInTheWay(const VolumePath &place)
{
    return fail(Error::Kind::Conflict, u"A file stands where %1 needs a directory."_s.arg(place.path));
}

HttpResponse done()
{
    return responseFor(emptyAnswer());
}

Result<HttpResponse> describeFile(const ApiCall &, const VolumePath &place)
{
    if (!place.file.isFile())
        return missing(u"file"_s, place);
    const QString modified =
        QLocale::c().toString(place.file.lastModified().toUTC(), u"ddd, dd MMM yyyy HH:mm:ss 'GMT'");
    return HttpResponse{
        .status = 200,
        .type = "application/octet-stream",
        .headers = {{"Last-Modified", modified.toLatin1()}, {"Content-Length", QByteArray::number(place.file.size())}}};
}

Result<HttpResponse> download(const ApiCall &call, const VolumePath &place)
{
    HttpResponse response = TRY(describeFile(call, place));
    static const QRegularExpression span(uR"(\Abytes=(\d{1,18})-(\d{0,18})\z)"_s);
    const QRegularExpressionMatch range = span.match(QString::fromLatin1(call.header("range")));
    const qint64 size = place.file.size();
    const qint64 first = range.captured(1).toLongLong();
    const qint64 last = range.captured(2).isEmpty() ? size - 1 : std::min(range.captured(2).toLongLong(), size - 1);
    if (range.hasMatch()) {
        if (first > last)
            return refusal(416, u"OUT_OF_RANGE"_s, u"%1 has %2 bytes."_s.arg(place.path, QString::number(size)));
        response.status = 206;
        response.headers.insert("Content-Range", u"bytes %1-%2/%3"_s.arg(first).arg(last).arg(size).toLatin1());
    }
    QFile file(place.file.filePath());
    if (!file.open(QIODevice::ReadOnly) || !file.seek(first))
        return fail(Error::Kind::Io, Tr::tr("Cannot read %1: %2").arg(place.path, file.errorString()));
    response.body = file.read(last - first + 1);
    response.headers.remove("Content-Length"); // A task may have changed the file meanwhile.
    return response;
}

Result<HttpResponse> upload(const ApiCall &call, const VolumePath &place)
{
    if (place.steps.isEmpty() || (place.file.exists() && (!place.file.isFile() || call.text(u"overwrite") == u"false")))
        return failWithCode(Error::Kind::Conflict, u"ALREADY_EXISTS"_s, u"%1 already exists."_s.arg(place.path));
    if (isBlockedByFile(place.file.path()))
        return fileInTheWay(place);
    return writeFile(place.file.filePath(), call.bytes).map(done);
}

Result<HttpResponse> deleteFile(const ApiCall &, const VolumePath &place)
{
    if (!place.file.isFile())
        return missing(u"file"_s, place);
    return discardTree(place.file.filePath()).map(done);
}

Result<HttpResponse> makeDirectory(const ApiCall &, const VolumePath &place)
{
    if (isBlockedByFile(place.file.filePath()))
        return fileInTheWay(place);
    return makeFolder(place.file.filePath()).map(done);
}

Result<HttpResponse> describeDirectory(const ApiCall &, const VolumePath &place)
{
    if (!place.file.isDir())
        return missing(u"directory"_s, place);
    return done();
}

Result<HttpResponse> listDirectory(const ApiCall &call, const VolumePath &place)
{
    if (!place.file.isDir())
        return missing(u"directory"_s, place);
    const QDir folder(place.file.filePath());
    QStringList names =
        folder.entryList(QDir::Dirs | QDir::Files | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Unsorted);
    names.removeIf([&](const QString &name) { return !confinedFile(place.volume, place.steps + QStringList{name}); });
    return responseFor(pageOf(call, {u"contents"_s}, names, [&](const QString &name) {
        const QFileInfo file(folder, name);
        QJsonObject entry{{u"name"_s, name},
                          {u"path"_s, place.path + u'/' + name + (file.isDir() ? u"/"_s : QString())},
                          {u"is_directory"_s, file.isDir()}};
        if (!file.isDir()) {
            entry.insert(u"file_size", file.size());
            entry.insert(u"last_modified", file.lastModified().toMSecsSinceEpoch());
        }
        return entry;
    }));
}

Result<HttpResponse> deleteDirectory(const ApiCall &, const VolumePath &place)
{
    if (!place.file.isDir())
        return missing(u"directory"_s, place);
    if (place.steps.isEmpty())
        return badInput(u"%1 is a volume. Delete it through the Volumes API."_s.arg(place.path));
    if (!QDir().rmdir(place.file.filePath()))
        return failWithCode(Error::Kind::BadInput, u"DIRECTORY_NOT_EMPTY"_s, u"%1 is not empty."_s.arg(place.path));
    return done();
}

} // namespace

void addVolumeFilesApi(Router &router)
{
    const auto add = [&](const QByteArray &route,
                         Result<HttpResponse> (*handler)(const ApiCall &, const VolumePath &)) {
        addRawFileCall(router, route + "/{path...}", [handler](const ApiCall &call, const Sandbox &sandbox) {
            return volumePathOf(call, sandbox).and_then([&](const VolumePath &place) { return handler(call, place); });
        });
    };
    add("HEAD /api/2.0/fs/files", describeFile);
    add("GET /api/2.0/fs/files", download);
    add("PUT /api/2.0/fs/files", upload);
    add("DELETE /api/2.0/fs/files", deleteFile);
    add("HEAD /api/2.0/fs/directories", describeDirectory);
    add("GET /api/2.0/fs/directories", listDirectory);
    add("PUT /api/2.0/fs/directories", makeDirectory);
    add("DELETE /api/2.0/fs/directories", deleteDirectory);
    // Without this route, the SDK first tries signed links to cloud storage, and warns.
    router.add("GET /api/2.0/fs/endpoints", [](const ApiCall &call) {
        const QJsonObject own{{u"api"_s, u"FILES_API"_s},
                              {u"api_version"_s, u"2.0"_s},
                              {u"scheme"_s, u"http"_s},
                              {u"hostname"_s, QString::fromLatin1(call.header("host"))}};
        return QJsonObject{{u"endpoints"_s, QJsonArray{own}}};
    });
}

} // namespace flowbench
