#include "app/cli/command.h"

#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/steps/registry.h"

namespace sparselens {

ResultPtr Session::run(const Step& step, std::span<const Input> inputs, const std::string& subject) {
    ResultPtr result = runStep(step, inputs, task_, execution_);
    warn(result->warnings, subject);
    return result;
}

void Session::warn(std::span<const Warning> warnings, const std::string& subject) {
    constexpr std::size_t visible = 20;
    if (!getCommunicator().isRoot())
        return;
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        const std::string lead = subject.empty() ? "" : subject + (warnings[i].location.empty() ? ": " : ", ");
        warnings_.push_back(sanitizeUtf8(lead + warnings[i].getMessage()));
        clearProgress_();
        if (i < visible)
            print(stderr, "warning: " + warnings_.back() + '\n');
    }
    if (warnings.size() > visible)
        print(stderr, "warning: and " + std::to_string(warnings.size() - visible) + " more, which --json lists\n");
}

} // namespace sparselens
