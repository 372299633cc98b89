#pragma once

#include <QUrl>

namespace flowbench::ui {

/// Whether the URL is HTTPS, or HTTP on loopback. A URL from a workspace or an archive could name a file or program.
[[nodiscard]] bool isWebPage(const QUrl &address);
/// Does nothing unless isWebPage() is true of `page`.
void openInBrowser(const QUrl &page);

} // namespace flowbench::ui
