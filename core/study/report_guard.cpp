#include "core/study/report_guard.h"

#include "core/figure/page.h"
#include "core/figure/table_formats.h"
#include "core/steps/registry.h"

#include <algorithm>
#include <ranges>

namespace sparselens {

std::vector<std::string> listReportIds(std::string_view kind) {
    auto ids = std::ranges::to<std::vector<std::string>>(getStepKind(kind).tableIds);
    ids.append_range(getStepKind(kind).figureIds | std::ranges::to<std::vector<std::string>>());
    return ids;
}

std::vector<std::string> listReportIds(const Report& report) {
    std::vector<std::string> ids(std::from_range, report.tables | std::views::transform(&ResultTable::id));
    ids.append_range(report.figures | std::views::transform(&NamedFigure::id));
    return ids;
}

void checkReportDirectory(const OutputGuard& guard, const std::filesystem::path& directory,
                          std::span<const std::string> ids) {
    guard.checkDirectory(directory, [&](std::string_view name) {
        const std::string_view extension = name.substr(name.rfind('.') + 1);
        if (!std::ranges::contains(figureFormatNames, extension) &&
            !std::ranges::contains(tableFormats, extension, &TableFormat::extension))
            return false;
        const std::string_view stem = name.substr(0, name.ends_with("-data.csv") ? name.rfind('-') : name.rfind('.'));
        const std::string_view unnumbered = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
        return std::ranges::contains(ids, stem) ||
               (unnumbered.ends_with('-') && std::ranges::contains(ids, unnumbered));
    });
}

} // namespace sparselens
