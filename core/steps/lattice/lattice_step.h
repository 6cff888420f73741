#pragma once

#include "core/fca/implications.h"
#include "core/fca/lattice.h"
#include "core/io/contexts/read_context.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/common/json_fields.h"

namespace sparselens {

/// Reads a context from a file; it has no inputs. The report is a ContextReport with `format`.
Step makeContextStep(const std::filesystem::path& path, const ContextOptions& options = {});
extern const StepDescriptor contextKind;

struct LatticeSettings {
    // For a model.
    std::vector<std::string> words = {};      ///< Empty: all.
    std::vector<std::size_t> dimensions = {}; ///< Empty: all that get a cross.
    double threshold = 0;
    std::optional<std::size_t> topK = {};
    std::optional<std::size_t> aboutConcepts = {}; ///< Chooses `topK`, if that is unset, for a lattice of this size.

    /// A context in Burmeister's format, which replaces the input: a cross table that was typed or edited.
    std::string table = {};
    std::vector<std::string> hiddenObjects = {};
    std::vector<std::string> hiddenAttributes = {}; ///< A model's attributes are named by dimension number.

    std::size_t minSupport = 0;
    bool aocPoset = false;
    bool countOnly = false;
    bool stability = false;
    bool implications = false;

    bool operator==(const LatticeSettings&) const = default;
};

/// Its input is a context or any vectors, or none if it has a `table`.
Step makeLatticeStep(const LatticeSettings& settings);
LatticeSettings parseLatticeSettings(const Json& settings);
extern const StepDescriptor latticeKind;
void describeLattice(ParameterList& list, LatticeSettings& settings);

struct ContextReport {
    std::size_t objects = 0;
    std::size_t attributes = 0;
    std::size_t crosses = 0;
};
SPARSELENS_JSON_FIELDS(ContextReport, objects, attributes, crosses)

struct LatticeReport : ContextReport {
    std::size_t minSupport = 0;
    std::optional<std::size_t> topK = {};
    std::uint64_t concepts = 0;
    // Unset if the concepts were only counted, or the setting was off.
    std::optional<std::size_t> edges = {};
    std::optional<bool> aocPoset = {};
    std::optional<bool> stabilityExact = {};
    std::optional<std::size_t> implications = {};
};
SPARSELENS_DERIVED_JSON_FIELDS(LatticeReport, ContextReport, minSupport, topK, concepts, edges, aocPoset,
                               stabilityExact, implications)

/// A context with what is needed to show it.
struct CaptionedContext {
    FormalContext context;
    /// Display text by attribute: its name or, for a dimension, its top words.
    std::vector<std::string> captions = {};
    bool isOfModel = false; ///< Whether the attributes' names are numbers of dimensions.
    std::optional<std::size_t> topK = {};
    std::vector<Warning> warnings = {};

    /// Of a model's attribute.
    [[nodiscard]] std::size_t getDimension(std::size_t attribute) const;
    /// Replaces top words with the user's labels, which are keyed by dimension.
    void applyLabels(const std::map<std::size_t, std::string>& labels);
    /// Without what the settings hide.
    [[nodiscard]] CaptionedContext getVisiblePart(const LatticeSettings& settings) const;
    /// With attributes named like "12: dog, cat, puppy", for use outside the project.
    [[nodiscard]] FormalContext makeStandaloneContext() const;
};

/// With hidden objects and attributes still in it. `source` may be null if the settings have a table.
CaptionedContext makeCaptionedContext(const LatticeSettings& settings, const Result* source,
                                      const TaskContext& task = {});

/// The result of a lattice step.
struct LatticeAnalysis {
    CaptionedContext input;
    Lattice lattice = {};
    std::size_t minSupport = 0;
    bool isAocPoset = false;
    std::vector<double> stability = {}; ///< Empty unless requested.
    bool isStabilityExact = true;
    std::optional<std::vector<Implication>> implications = {};
};

/// Throws Error for the result of another kind of step, or one that only counted.
LatticeAnalysis getLatticeAnalysis(const Result& result);

} // namespace sparselens
