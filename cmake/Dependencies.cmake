# installer/packages.txt lists the Debian packages that provide these.
include(${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake)

find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg Network PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
