#include "core/io/arrays/pickle.h"
#include "core/io/limits.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <bit>
#include <map>
#include <unicode/unistr.h>

namespace sparselens {

// The NumPy and PyTorch objects that PickleParser recognises.

namespace {

const std::map<std::string_view, ElementType>& getStorageTypes() {
    using enum ElementType::Kind;
    static const std::map<std::string_view, ElementType> types{
        {"torch.FloatStorage", {Float, 4}},   {"torch.DoubleStorage", {Float, 8}},
        {"torch.HalfStorage", {Float, 2}},    {"torch.BFloat16Storage", {BrainFloat, 2}},
        {"torch.LongStorage", {Signed, 8}},   {"torch.IntStorage", {Signed, 4}},
        {"torch.ShortStorage", {Signed, 2}},  {"torch.CharStorage", {Signed, 1}},
        {"torch.ByteStorage", {Unsigned, 1}}, {"torch.BoolStorage", {Unsigned, 1}}};
    return types;
}

constexpr std::array<std::string_view, 13> plainNames{"numpy.ndarray",
                                                      "numpy.dtype",
                                                      "numpy.core.multiarray._reconstruct",
                                                      "numpy.core.multiarray.scalar",
                                                      "numpy.core.numeric._frombuffer",
                                                      "_codecs.encode",
                                                      "__builtin__.bytes",
                                                      "collections.OrderedDict",
                                                      "torch.Size",
                                                      "torch.device",
                                                      "torch._utils._rebuild_tensor",
                                                      "torch._utils._rebuild_tensor_v2",
                                                      "torch._utils._rebuild_parameter"};

} // namespace

std::size_t PickleParser::requireCount(PickleValue value) const {
    require(value.kind == PickleValue::Integer && value.integer >= 0);
    return std::size_t(value.integer);
}

Shape PickleParser::requireShape(PickleValue value) const {
    const std::vector<PickleValue>& extents = requireObject(value, PickleValue::Tuple).items;
    require(extents.size() <= 32);
    Shape shape;
    for (const PickleValue extent : extents)
        shape.push_back(requireCount(extent));
    return shape;
}

PickleValue PickleParser::makeGlobal(std::string_view module, std::string_view name) {
    std::string full = std::string(module.substr(0, 200)).append(".").append(name.substr(0, 200));
    // NumPy 2 renamed its package "core".
    if (full.starts_with("numpy._core."))
        full.erase(6, 1);
    if (!std::ranges::contains(plainNames, full) && !getStorageTypes().contains(full)) {
        throw Error(file_,
                    "the pickle refers to " + quote(full) + ", which is not plain data and is never run; save " +
                        (full.starts_with("pandas.")   ? "the frame with to_parquet()"
                         : full.starts_with("gensim.") ? "the vectors with save_word2vec_format()"
                         : full.starts_with("scipy.")  ? "the matrix with scipy.sparse.save_npz()"
                                                       : "tensors, a state_dict(), or NumPy arrays, lists and dicts"));
    }
    return makeObject(PickleValue::Global, strings_.emplace_back(std::move(full)));
}

PickleValue PickleParser::reduce(std::string_view function, std::span<const PickleValue> arguments) {
    using enum PickleValue::Kind;
    const auto getArgument = [&](std::size_t index) {
        require(index < arguments.size());
        return arguments[index];
    };
    if (function == "numpy.dtype")
        return makeDataType(requireObject(getArgument(0), Text).bytes);
    if (function == "torch._utils._rebuild_parameter" || function == "torch.Size")
        return getArgument(0);
    if (function == "torch.device")
        return {};
    if (function == "__builtin__.bytes")
        return makeObject(Bytes);
    if (function == "collections.OrderedDict") {
        // Python 2 passes the items as a list of pairs.
        const PickleValue dictionary = makeObject(Dict);
        for (const PickleValue pair : arguments.empty() ? std::vector<PickleValue>()
                                                        : std::exchange(requireObject(arguments[0], List).items, {})) {
            require(pair.isSequence() && pair.object->items.size() == 2);
            dictionary.object->items.append_range(pair.object->items);
        }
        return dictionary;
    }
    if (function == "_codecs.encode") {
        // Protocol 2 stores bytes as text with a character for each. The text is consumed, so that a pickle cannot
        // multiply it.
        const std::string_view text = requireObject(getArgument(0), Text).bytes;
        require(text.size() <= INT32_MAX);
        if (text.size() > 64)
            arguments[0].object->bytes = {};
        std::string& bytes = strings_.emplace_back(text.size(), 0);
        bytes.resize(icu::UnicodeString::fromUTF8(text).extract(0, INT32_MAX, bytes.data(), std::uint32_t(bytes.size()),
                                                                "ISO-8859-1"));
        return makeObject(Bytes, bytes);
    }

    const PickleValue result = makeObject(Array);
    PickleObject& object = *result.object;
    object.array = std::make_unique<PickleArray>(PickleArray{.shape = {0}});
    if (function == "numpy.core.numeric._frombuffer") {
        fillArray(object, getArgument(2), getArgument(1), requireObject(getArgument(3), Text).bytes == "F",
                  getArgument(0));
    } else if (function == "numpy.core.multiarray.scalar") {
        fillArray(object, makeObject(Tuple), getArgument(0), false, getArgument(1));
        if (object.array->code == 'U') {
            std::vector<UChar32> characters(object.array->type.size);
            object.bytes.copy(reinterpret_cast<char*>(characters.data()), object.bytes.size());
            icu::UnicodeString::fromUTF32(characters.data(), std::int32_t(characters.size()))
                .toUTF8String(strings_.emplace_back());
            return makeObject(Text, strings_.back());
        }
        if (object.array->code == 'S' || object.array->code == 'O')
            return makeObject(Text, object.bytes);
        RawArray number{InputStream::fromMemoryView(file_, object.bytes, nullptr), object.array->type, {1}};
        return {.kind = Float, .real = number.readAll<double>().front()};
    } else if (function.starts_with("torch._utils._rebuild_tensor")) {
        *object.array = *requireObject(getArgument(0), Storage).array;
        object.array->offset = requireCount(getArgument(1));
        object.array->shape = requireShape(getArgument(2));
        object.array->strides = requireShape(getArgument(3));
        require(object.array->shape.size() == object.array->strides.size());
    } else {
        require(function == "numpy.core.multiarray._reconstruct");
    }
    return result;
}

PickleValue PickleParser::makeDataType(std::string_view description) {
    const char code = description.empty() ? '?' : description.front();
    const std::size_t size = code == 'O' ? 8 : parseCount(description.substr(description.empty() ? 0 : 1)).value_or(0);
    const bool isNumeric =
        std::string_view("fiub").contains(code) && std::has_single_bit(size) && size <= 8 && (code != 'f' || size > 1);
    if (!isNumeric && code != 'O' && !((code == 'U' || code == 'S') && size <= maxWordBytes))
        throw Error(file_, "the pickle has an array of the type " + quote(description) +
                               ", which is not read; save it as float32");
    const PickleValue type = makeObject(PickleValue::DataType);
    type.object->array = std::make_unique<PickleArray>(code, ElementType{code == 'f'   ? ElementType::Float
                                                                         : code == 'i' ? ElementType::Signed
                                                                                       : ElementType::Unsigned,
                                                                         size});
    return type;
}

PickleValue PickleParser::makeStorage(std::span<const PickleValue> identifier) {
    // "storage", its type, its key, its device and its element count.
    require(identifier.size() >= 5 && (identifier.size() == 5 || identifier[5].kind == PickleValue::None));
    const auto type = getStorageTypes().find(requireObject(identifier[1], PickleValue::Global).bytes);
    const std::string_view key = requireObject(identifier[2], PickleValue::Text).bytes;
    require(type != getStorageTypes().end() && !key.empty() && key.size() <= 200);
    const PickleValue storage = makeObject(PickleValue::Storage);
    storage.object->array = std::make_unique<PickleArray>(
        PickleArray{.type = type->second, .storageKey = std::string(key), .storageCount = requireCount(identifier[4])});
    return storage;
}

void PickleParser::setState(PickleValue target, PickleValue state) {
    using enum PickleValue::Kind;
    if (target.kind == Dict)
        return; // The attributes of a state dict.
    const std::span<const PickleValue> fields = requireObject(state, Tuple).items;
    require(fields.size() >= 5 && (target.kind == DataType || target.kind == Array));
    if (target.kind == DataType)
        target.object->array->type.bigEndian = requireObject(fields[1], Text).bytes == ">";
    else
        fillArray(*target.object, fields[1], fields[2], requireCount(fields[3]) != 0, fields[4]);
}

void PickleParser::fillArray(PickleObject& object, PickleValue shape, PickleValue type, bool isFortranOrder,
                             PickleValue data) const {
    PickleArray& array = *object.array = *requireObject(type, PickleValue::DataType).array;
    array.shape = requireShape(shape);
    for (std::size_t axis = 0, stride = 1; isFortranOrder && axis < array.shape.size(); stride *= array.shape[axis++])
        array.strides.push_back(stride);
    array.storageCount = countElements(array.shape);
    if (array.code == 'O') {
        object.items = std::move(requireObject(data, PickleValue::List).items);
        require(object.items.size() == array.storageCount);
        return;
    }
    require(data.kind == PickleValue::Bytes || data.kind == PickleValue::Text);
    object.bytes = data.object->bytes;
    require(object.bytes.size() == countElements({array.storageCount, array.type.size, array.code == 'U' ? 4U : 1U}));
}

} // namespace sparselens
