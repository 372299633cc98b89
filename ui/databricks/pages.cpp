#include "ui/databricks/pages.h"

#include <QDesktopServices>
#include <QHostAddress>

namespace flowbench::ui {

bool isWebPage(const QUrl &address)
{
    const bool isLoopback = address.host() == u"localhost" || QHostAddress(address.host()).isLoopback();
    return address.isValid() && !address.host().isEmpty()
           && (address.scheme() == u"https" || (address.scheme() == u"http" && isLoopback));
}

void openInBrowser(const QUrl &page)
{
    if (isWebPage(page))
        QDesktopServices::openUrl(page);
}

} // namespace flowbench::ui
