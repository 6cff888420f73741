#include "core/factor/checkpoint.h"

#include <stdexcept>

namespace sparselens {
namespace {

/// Calls `plain` for trivially copyable members and `sized` for vectors of them, always in the same order.
template <class SolverPart, class LearnerPart, class Plain, class Sized>
void forEachKeptPart(SolverPart& solver, LearnerPart& learner, Plain plain, Sized sized) {
    const auto one = [&](auto& value) { plain(std::span(&value, 1)); };
    for (auto* dictionary : {&solver.lastUpdate, &solver.lookAhead, &solver.dictionary}) {
        for (std::size_t atom = 0; atom < dictionary->getRowCount(); ++atom)
            plain(dictionary->getRow(atom));
    }
    for (auto* count : {&solver.nextBlock, &solver.iterations, &solver.rowsCoded})
        one(*count);
    one(solver.scalePerBlock);
    sized(solver.usage);
    one(learner.convergence);
    sized(learner.trace);
    for (auto* blocks : {&solver.blocks, &solver.sample}) {
        for (auto& block : *blocks) {
            one(block.codes.width);
            sized(block.codes.offsets);
            sized(block.codes.columns);
            sized(block.codes.values);
        }
    }
}

} // namespace

std::string packCheckpoint(const SolverState& solver, const LearnerState& learner) {
    std::string bytes;
    const auto plain = [&](auto items) {
        static_assert(std::is_trivially_copyable_v<typename decltype(items)::value_type>);
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    };
    forEachKeptPart(solver, learner, plain, [&](const auto& items) {
        const std::size_t size = items.size();
        plain(std::span(&size, 1));
        plain(std::span(items));
    });
    return bytes;
}

void unpackCheckpoint(std::string_view checkpoint, SolverState& solver, LearnerState& learner) {
    const auto plain = [&](auto items) {
        if (checkpoint.size() < items.size_bytes())
            throw std::invalid_argument("the checkpoint is of another fit");
        checkpoint.remove_prefix(checkpoint.copy(reinterpret_cast<char*>(items.data()), items.size_bytes()));
    };
    forEachKeptPart(solver, learner, plain, [&](auto& items) {
        std::size_t size = 0;
        plain(std::span(&size, 1));
        items.resize(size);
        plain(std::span(items));
    });
}

} // namespace sparselens
