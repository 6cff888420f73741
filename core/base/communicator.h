#pragma once

#include <cstdint>
#include <span>
#include <variant>

namespace sparselens {

/// The processes of a distributed fit. This base class is the serial, single-process communicator.
class Communicator {
public:
    using Numbers = std::variant<std::span<float>, std::span<double>, std::span<std::uint32_t>>;

    virtual ~Communicator() = default;

    [[nodiscard]] virtual std::size_t getRank() const { return 0; }
    [[nodiscard]] virtual std::size_t size() const { return 1; }
    /// In-place all-reduce by sum. Collective: all processes must call it in the same order and with the same count.
    virtual void sum(Numbers /*numbers*/) const {}

    /// The root process writes files and messages.
    [[nodiscard]] bool isRoot() const { return getRank() == 0; }
    /// Whether the work item with this index is assigned to this process.
    [[nodiscard]] bool owns(std::size_t piece) const { return piece % size() == getRank(); }
};

inline const Communicator serialCommunicator;

} // namespace sparselens
