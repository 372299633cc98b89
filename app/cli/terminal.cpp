#include "terminal.h"

#include <QRegularExpression>

#include <atomic>
#include <cstdio>

namespace flowbench::cli {
namespace {

std::atomic<int> outputError = 0;

void write(std::FILE *stream, const QByteArray &bytes)
{
    const bool isWritten =
        std::cmp_equal(std::fwrite(bytes.data(), 1, bytes.size(), stream), bytes.size()) && std::fflush(stream) == 0;
    if (!isWritten && stream == stdout)
        outputError = errno;
}

QByteArray asLines(QString text)
{
    static const QRegularExpression control(uR"(\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f])"_s);
    return text.remove(control).toUtf8() + '\n';
}

} // namespace

void printResult(const QString &text)
{
    write(stdout, asLines(text));
}

void printProgress(const QString &text)
{
    write(stderr, asLines(text));
}

void printJson(const QByteArray &json)
{
    write(stdout, json.endsWith('\n') ? json : json + '\n');
}

QString outputFault()
{
    // CLI11 prints the help without going through write(), so the stream itself is checked too.
    if (std::fflush(stdout) != 0 || (std::ferror(stdout) && outputError == 0))
        outputError = errno == 0 ? EIO : errno;
    return outputError == 0 ? QString() : qt_error_string(outputError);
}

Exit exitFor(const Error &error)
{
    return error.kind == Error::Kind::BadInput ? Exit::BadInput : Exit::CouldNotRun;
}

Exit reportError(const Error &error)
{
    printProgress(error.text());
    return exitFor(error);
}

void printReport(const Arguments &arguments, const QStringList &lines)
{
    if (!lines.isEmpty())
        (arguments.json ? printProgress : printResult)(lines.join(u'\n'));
}

} // namespace flowbench::cli
