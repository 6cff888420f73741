#include "core/io/arrays/pickle.h"

#include "core/io/tables/fields.h"

#include <bit>
#include <cstring>
#include <fmt/format.h>

namespace sparselens {

PickleValue PickleParser::parseNext(const TaskContext& task) {
    memo_.clear();
    for (std::size_t count = 0;; ++count) {
        const char opcode = takeNumber<char>();
        if (opcode == '.')
            return pop();
        execute(opcode);
        if (count % (1 << 20) == 0)
            task.report("Reading", 1 - double(rest_.size()) / double(size_));
    }
}

std::string_view PickleParser::takeBytes(std::size_t count) {
    if (count > rest_.size())
        throw Error(file_, "the pickle is truncated");
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return bytes;
}

template <class T>
T PickleParser::takeNumber() {
    T number;
    std::memcpy(&number, takeBytes(sizeof number).data(), sizeof number);
    return number;
}

void PickleParser::require(bool condition) const {
    if (!condition)
        throw Error(file_, fmt::format("byte {}", size_ - rest_.size()), "the pickle is damaged");
}

PickleValue PickleParser::pop() {
    require(stack_.size() > (marks_.empty() ? 0 : marks_.back()));
    const PickleValue value = stack_.back();
    stack_.pop_back();
    return value;
}

std::vector<PickleValue> PickleParser::popToMark() {
    require(!marks_.empty());
    std::vector<PickleValue> items(stack_.begin() + std::ptrdiff_t(marks_.back()), stack_.end());
    stack_.resize(marks_.back());
    marks_.pop_back();
    return items;
}

PickleValue PickleParser::makeObject(PickleValue::Kind kind, std::string_view bytes, std::vector<PickleValue> items) {
    return {.kind = kind, .object = &objects_.emplace_back(bytes, std::move(items), nullptr)};
}

PickleObject& PickleParser::requireObject(PickleValue value, PickleValue::Kind kind) const {
    require(value.kind == kind);
    return *value.object;
}

void PickleParser::execute(char opcode) {
    using enum PickleValue::Kind;
    const auto pushInteger = [&](std::int64_t value) { stack_.push_back({.kind = Integer, .integer = value}); };
    const auto pushBytes = [&](PickleValue::Kind kind, std::size_t count) {
        stack_.push_back(makeObject(kind, takeBytes(count)));
    };
    const auto popItems = [&](std::size_t count) {
        std::vector<PickleValue> items(count);
        for (std::size_t i = count; i-- > 0;)
            items[i] = pop();
        return items;
    };
    const auto extendTop = [&](PickleValue::Kind kind, const std::vector<PickleValue>& items) {
        require(!stack_.empty() && (kind != Dict || items.size() % 2 == 0));
        requireObject(stack_.back(), kind).items.append_range(items);
    };
    const auto memoize = [&](std::size_t index) {
        require(!stack_.empty() && index <= size_);
        memo_.resize(std::max(memo_.size(), index + 1));
        memo_[index] = stack_.back();
    };
    const auto recall = [&](std::size_t index) {
        require(index < memo_.size());
        stack_.push_back(memo_[index]);
    };
    switch (opcode) {
    case '\x80':
        takeBytes(1);
        return; // PROTO
    case '\x95':
        takeBytes(8);
        return; // FRAME
    case '\x98':
        return; // READONLY_BUFFER
    case '(':
        return marks_.push_back(stack_.size());
    case 'N':
        return stack_.push_back({});
    case '\x88':
    case '\x89':
        return pushInteger(opcode == '\x88' ? 1 : 0); // NEWTRUE, NEWFALSE
    case 'J':
        return pushInteger(takeNumber<std::int32_t>());
    case 'K':
        return pushInteger(takeNumber<std::uint8_t>());
    case 'M':
        return pushInteger(takeNumber<std::uint16_t>());
    case '\x8a': { // LONG1
        const std::string_view bytes = takeBytes(takeNumber<std::uint8_t>());
        if (bytes.size() > 8)
            return stack_.push_back({});
        std::int64_t value = !bytes.empty() && (bytes.back() & 0x80) != 0 ? -1 : 0;
        bytes.copy(reinterpret_cast<char*>(&value), bytes.size());
        return pushInteger(value);
    }
    case 'G':
        return stack_.push_back(
            {.kind = Float, .real = std::bit_cast<double>(std::byteswap(takeNumber<std::uint64_t>()))});
    case '\x8c':
    case 'U':
        return pushBytes(Text, takeNumber<std::uint8_t>()); // SHORT_BINUNICODE, SHORT_BINSTRING
    case 'X':
    case 'T':
        return pushBytes(Text, takeNumber<std::uint32_t>());
    case '\x8d':
        return pushBytes(Text, takeNumber<std::uint64_t>());
    case 'C':
        return pushBytes(Bytes, takeNumber<std::uint8_t>());
    case 'B':
        return pushBytes(Bytes, takeNumber<std::uint32_t>());
    case '\x8e':
    case '\x96':
        return pushBytes(Bytes, takeNumber<std::uint64_t>()); // BINBYTES8, BYTEARRAY8
    case ']':
    case '\x8f':
        return stack_.push_back(makeObject(List)); // A set is read as a list.
    case '}':
        return stack_.push_back(makeObject(Dict));
    case ')':
        return stack_.push_back(makeObject(Tuple));
    case 't':
    case '\x91':
        return stack_.push_back(makeObject(Tuple, {}, popToMark())); // TUPLE, FROZENSET
    case '\x85':
    case '\x86':
    case '\x87':
        return stack_.push_back(makeObject(Tuple, {}, popItems(opcode - '\x84')));
    case 'a':
        return extendTop(List, popItems(1));
    case 'e':
    case '\x90':
        return extendTop(List, popToMark()); // APPENDS, ADDITEMS
    case 's':
        return extendTop(Dict, popItems(2));
    case 'u':
        return extendTop(Dict, popToMark());
    case 'q':
        return memoize(takeNumber<std::uint8_t>());
    case 'r':
        return memoize(takeNumber<std::uint32_t>());
    case '\x94':
        return memoize(memo_.size());
    case 'h':
        return recall(takeNumber<std::uint8_t>());
    case 'j':
        return recall(takeNumber<std::uint32_t>());
    case 'c': { // GLOBAL
        const std::string_view module = takeLine(rest_);
        return stack_.push_back(makeGlobal(module, takeLine(rest_)));
    }
    case '\x93': { // STACK_GLOBAL
        const auto names = popItems(2);
        return stack_.push_back(makeGlobal(requireObject(names[0], Text).bytes, requireObject(names[1], Text).bytes));
    }
    case 'R': { // REDUCE
        const auto call = popItems(2);
        return stack_.push_back(reduce(requireObject(call[0], Global).bytes, requireObject(call[1], Tuple).items));
    }
    case 'b': { // BUILD
        const auto operands = popItems(2);
        setState(operands[0], operands[1]);
        return stack_.push_back(operands[0]);
    }
    case 'Q':
        return stack_.push_back(makeStorage(requireObject(pop(), Tuple).items)); // BINPERSID
    default:
        throw Error(
            file_, fmt::format("byte {}", size_ - rest_.size()),
            fmt::format("the pickle is damaged, or its opcode 0x{:02x} is not plain data", std::uint8_t(opcode)));
    }
}

} // namespace sparselens
