#pragma once

#include <QUrl>

namespace flowbench::ui {

/// Whether it is HTTPS, or HTTP on this machine. A workspace or an archive could name a file or a program instead.
[[nodiscard]] bool isWebPage(const QUrl &address);
/// Does nothing for other addresses.
void openInBrowser(const QUrl &page);

} // namespace flowbench::ui
