#include "commands.h"
#include "core/common/base/json.h"
#include "core/common/base/platform.h"
#include "core/databricks/auth/sign_in.h"
#include "terminal.h"

#include <QJsonDocument>

namespace flowbench::cli {
namespace {

void openInBrowser(const QUrl &page)
{
    QProcess browser;
    const QString named = qEnvironmentVariable("BROWSER").section(u':', 0, 0);
    QStringList words = QProcess::splitCommand(named);
    words.removeAll(u"%s");
    browser.setProgram(words.isEmpty() ? platform::browserOpener() : words.takeFirst());
    browser.setArguments(words << page.toString(QUrl::FullyEncoded));
    // The browser may outlive this program, and must not hold the caller's pipes open.
    browser.setStandardInputFile(QProcess::nullDevice());
    browser.setStandardOutputFile(QProcess::nullDevice());
    browser.setStandardErrorFile(QProcess::nullDevice());
    if (!browser.startDetached())
        printProgress(Tr::tr("%1 could not be started, so open the page yourself.").arg(browser.program()));
}

Exit forget(const Arguments &arguments, const Login &login)
{
    const Result<bool> removed = logOut(login, platform::interruptToken());
    if (!removed)
        return reportError(removed.error());
    printReport(arguments, {(*removed ? Tr::tr("Removed the sign-in of '%1' from the keychain.")
                                      : Tr::tr("The keychain has no sign-in of '%1'."))
                                .arg(login.profile)});
    if (arguments.json)
        printJson(QJsonDocument(QJsonObject{{u"profile"_s, login.profile}, {u"removed"_s, *removed}}).toJson());
    return Exit::Passed;
}

} // namespace

Exit loginCommand(const Arguments &arguments)
{
    const Login login{arguments.remote.profile, arguments.host, [&](const QUrl &page) {
                          printProgress(Tr::tr("Sign in at this page:\n%1").arg(page.toString(QUrl::FullyEncoded)));
                          if (!arguments.noBrowser)
                              openInBrowser(page);
                      }};
    if (arguments.logOut)
        return forget(arguments, login);
    const Result<SignedIn> signedIn = logIn(login, platform::interruptToken());
    if (!signedIn)
        return reportError(signedIn.error());
    for (const QString &warning : signedIn->warnings)
        printProgress(Diagnostic{Diagnostic::Level::Warning, warning}.text());
    const QString host = signedIn->host.toString();
    printReport(arguments, {Tr::tr("Signed in to %1 as %2.").arg(host, signedIn->user)});
    if (arguments.json) {
        printJson(QJsonDocument(QJsonObject{{u"profile"_s, login.profile},
                                            {u"host"_s, host},
                                            {u"user"_s, signedIn->user},
                                            {u"warnings"_s, QJsonArray::fromStringList(signedIn->warnings)}})
                      .toJson());
    }
    return Exit::Passed;
}

} // namespace flowbench::cli
