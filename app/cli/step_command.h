#pragma once

#include "app/cli/label_options.h"
#include "app/cli/model_output.h"
#include "app/cli/parameter_options.h"
#include "app/cli/report_output.h"
#include "app/cli/vectors_options.h"
#include "app/cli/vectors_output.h"

namespace sparselens {

/// The command of a kind of step, generated from its descriptor. A kind needs a subclass only for options that are not
/// settings of its step.
class StepCommand : public Command {
public:
    explicit StepCommand(const StepDescriptor& kind) : kind_(kind), groupPaths_(kind.inputs.size()) {}

    void declare(Arguments& arguments) override;
    CommandOutput run(Session& session) override;

protected:
    /// Declares -o and its related options.
    virtual void declareOutput(Arguments& arguments);
    /// Rejects an output that cannot or must not be written, before any input is read.
    virtual void checkOutput(const Step& step, Session& session);
    /// From the options. Throws UsageError.
    virtual Step makeStep();

    virtual std::vector<Input> loadInputs(Session& session);
    /// Writes the result, and returns what to print.
    virtual CommandOutput finish(const Step& step, const Result& result, Inputs inputs, Session& session);
    /// The tables and figures that options add to those of the step kind.
    [[nodiscard]] virtual Report makeExtraReport(const Result& /*result*/, Inputs /*inputs*/) const { return {}; }

    /// Those of all inputs but MODELs, in order.
    [[nodiscard]] Paths getVectorPaths() const;

    const StepDescriptor& kind_;
    ParameterOptions options_;
    VectorsOptions vectors_;
    VectorsOutput vectorsOutput_;
    ModelOutput modelOutput_;
    ReportOutput reportOutput_;

private:
    [[nodiscard]] std::size_t getInputCount() const;
    CommandOutput finishReport(Result result, Inputs inputs, Session& session) const;

    std::vector<Paths> groupPaths_; ///< For each of the kind's input groups.
    std::vector<std::string> names_;
    LabelOptions labels_;
    std::size_t printedRowCount_ = 10;
};

/// The entry of a kind's command, for `Subclass` being StepCommand or a subclass.
template <class Subclass = StepCommand>
CommandEntry makeStepEntry(const StepDescriptor& kind) {
    return {kind.command, kind.summary, [&kind] { return std::make_unique<Subclass>(kind); }};
}

} // namespace sparselens
