#pragma once

#include "app/cli/command.h"
#include "app/cli/parameter_options.h"
#include "core/io/read_options.h"
#include "core/steps/pool/pool_step.h"
#include "core/transform/pool.h"

namespace sparselens {

/// The options for VECTORS: --labels, --top, --words, --normalize and the corrections. Each is specified once or once
/// per view, where the value "default" leaves it unset.
class VectorsOptions {
public:
    using Paths = std::span<const std::filesystem::path>;

    void declare(Arguments& arguments);

    [[nodiscard]] ReadOptions readOptions(std::size_t view = 0, std::size_t views = 1) const;
    [[nodiscard]] std::optional<Normalization> getNormalization(std::size_t view = 0, std::size_t views = 1) const;

    /// For commands that normalise as `model` was fitted. Throws UsageError if --normalize specifies anything else.
    void checkNormalization(const Model& model, std::size_t inputCount) const;

    /// Reads each path as a view, named by its path, and leaves normalising to the caller.
    std::vector<Input> load(Paths paths, Session& session) const;
    /// Reads each path, and normalises the views for which --normalize is specified.
    std::vector<Input> loadNormalized(Paths paths, Session& session) const;

private:
    ParameterOptions options_;
};

/// Reads one file of vectors, or a MODEL, as an input named by its path.
Input loadInput(const std::filesystem::path& path, const ReadOptions& options, Session& session);
/// Reads a file and, if `pooling` is set, pools its rows. Normalises after that.
ResultPtr loadPooled(const std::filesystem::path& path, const std::optional<PoolSettings>& pooling,
                     const VectorsOptions& options, Session& session);
/// Names each input by its file name, unless two names would collide.
void shortenNames(std::span<Input> inputs);

/// The input itself if `normalization` is unset.
Input normalizeInput(Input input, std::optional<Normalization> normalization, Session& session);

} // namespace sparselens
