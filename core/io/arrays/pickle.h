#pragma once

#include "core/io/arrays/raw_array.h"

#include <deque>
#include <memory>

namespace sparselens {

// A data-only parser of Python's pickle protocols 2 to 5. It imports and calls nothing: it recognises the names with
// which NumPy and PyTorch rebuild arrays, and refuses every other name.

struct PickleValue {
    enum Kind : std::uint8_t { None, Integer, Float, Text, Bytes, List, Tuple, Dict, Global, DataType, Storage, Array };
    Kind kind = None;
    union {
        std::int64_t integer = 0;
        double real;
        struct PickleObject* object; ///< For Text and all later kinds.
    };

    [[nodiscard]] bool isNumber() const { return kind == Integer || kind == Float; }
    [[nodiscard]] bool isSequence() const { return kind == List || kind == Tuple; }
    [[nodiscard]] double getNumber() const { return kind == Integer ? double(integer) : real; }
};

/// The layout of a NumPy array or a PyTorch tensor.
struct PickleArray {
    char code = 'f'; ///< NumPy's letter for the kind of element: 'O' for objects, 'U' or 'S' for strings.
    ElementType type = {};
    Shape shape = {};
    Shape strides = {};           ///< In elements. Empty for C order.
    std::size_t offset = 0;       ///< In elements.
    std::string storageKey = {};  ///< Of a tensor, whose bytes are stored outside the pickle.
    std::size_t storageCount = 0; ///< The elements in that storage.
};

struct PickleObject {
    std::string_view bytes;         ///< Of Text, Bytes and a NumPy array, or the "module.name" of a Global.
    std::vector<PickleValue> items; ///< Of a sequence or an array of objects; for a Dict, keys and values alternate.
    std::unique_ptr<PickleArray> array; ///< For DataType, Storage and Array.
};

/// Owns the objects of the pickles in one buffer, so that cycles and deep nesting need no care.
class PickleParser {
public:
    /// `bytes` must outlive the parser. `file` is for messages.
    PickleParser(std::string file, std::string_view bytes)
        : file_(std::move(file)), rest_(bytes), size_(bytes.size()) {}

    /// Parses the next pickle. Throws Error if it is damaged or names anything but plain data.
    PickleValue parseNext(const TaskContext& task);
    /// Consumes bytes that follow a pickle.
    std::string_view takeBytes(std::size_t count);

private:
    void execute(char opcode);
    template <class T>
    T takeNumber();
    PickleValue pop();
    std::vector<PickleValue> popToMark();
    PickleValue makeObject(PickleValue::Kind kind, std::string_view bytes = {}, std::vector<PickleValue> items = {});
    /// The object of a value that must be of that kind.
    PickleObject& requireObject(PickleValue value, PickleValue::Kind kind) const;
    [[nodiscard]] std::size_t requireCount(PickleValue value) const;
    [[nodiscard]] Shape requireShape(PickleValue value) const;
    void require(bool condition) const;

    PickleValue makeGlobal(std::string_view module, std::string_view name);
    PickleValue reduce(std::string_view function, std::span<const PickleValue> arguments);
    PickleValue makeDataType(std::string_view description);
    PickleValue makeStorage(std::span<const PickleValue> identifier);
    void setState(PickleValue target, PickleValue state);
    void fillArray(PickleObject& object, PickleValue shape, PickleValue type, bool isFortranOrder,
                   PickleValue data) const;

    std::string file_;
    std::string_view rest_;
    std::size_t size_;
    std::vector<PickleValue> stack_;
    std::vector<std::size_t> marks_;
    std::vector<PickleValue> memo_;
    std::deque<PickleObject> objects_;
    std::deque<std::string> strings_;
};

} // namespace sparselens
