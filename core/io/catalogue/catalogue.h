#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sparselens {

struct DataFile {
    std::string name; ///< Relative to the data set's directory.
    std::string url;
    std::uint64_t bytes = 0;
    std::string sha256;
};

struct DataSet {
    std::string id;
    std::string kind; ///< The name of the kind of step that takes it, or "vectors".
    std::string title;
    std::string citation;
    std::string terms;
    std::string page;            ///< The source web page.
    std::string labels;          ///< For vectors and brain data: the file that names the rows of the others.
    std::vector<DataFile> files; ///< The main file first. Empty if the data must be requested from its authors.
    /// The lines of the file `labels`, if the catalogue supplies it because the source has none.
    std::vector<std::string> inlineLabels = {};
    bool isSparse = false;    ///< For vectors: whether they are codes, although their format is dense.
                              // For norms, as in NormsOptions.
    std::string classes = {}; ///< One of `files`.
    std::optional<double> threshold = {};
    std::string columns = {};

    [[nodiscard]] std::uint64_t getBytes() const;
    /// Whether all of its files are in `cache / id`. Only verified files are stored there.
    [[nodiscard]] bool isCached(const std::filesystem::path& cache) const;
    /// Writes `inlineLabels`, if any, to `cache / id / labels` unless that file already has them. Throws Error.
    void writeInlineLabels(const std::filesystem::path& cache) const;
};

/// The public benchmarks and vectors of resources/catalogue.json.
const std::vector<DataSet>& getCatalogue();
/// Reads a catalogue of the same form. Throws Error.
std::vector<DataSet> readCatalogue(const std::filesystem::path& file);

} // namespace sparselens
