#pragma once

namespace flowbench::ui {

/// Sets the style, icon and translations of the QApplication, which must exist.
void prepareApplication();

} // namespace flowbench::ui
