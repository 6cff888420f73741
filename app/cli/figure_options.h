#pragma once

#include "app/cli/command.h"
#include "core/figure/page.h"
#include "core/figure/report.h"

namespace sparselens {

/// The options of a command that draws: --figure-width, --figure-height, --font-size, --dpi and --figure-format.
class FigureOptions {
public:
    void declare(Arguments& arguments);

    /// Every table and figure. Returns the files' names.
    std::vector<std::string> writeDirectory(const Report& report, const std::filesystem::path& directory,
                                            Session& session) const;
    /// In the format of the file's extension.
    void writeFile(const Figure& figure, const std::filesystem::path& file) const;

private:
    Page page_;
    std::vector<FigureFormat> formats_;
};

} // namespace sparselens
