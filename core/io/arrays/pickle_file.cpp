#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/io/arrays/formats.h"
#include "core/io/arrays/npy.h"
#include "core/io/arrays/pickle.h"
#include "core/io/limits.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <map>

namespace sparselens {
namespace {

using PickleValues = std::vector<PickleValue>;

bool isNumericArray(PickleValue value) {
    return value.kind == PickleValue::Array && !std::string_view("OUS").contains(value.object->array->code);
}

bool isPickleText(PickleValue value) {
    return value.kind == PickleValue::Text || value.kind == PickleValue::Bytes;
}

/// The length of a vector: a list of numbers, or an array with one long axis. 0 for any other value.
std::size_t getVectorWidth(PickleValue value) {
    if (value.isSequence())
        return !value.object->items.empty() && value.object->items.front().isNumber() &&
                       value.object->items.back().isNumber()
                   ? value.object->items.size()
                   : 0;
    if (!isNumericArray(value) || value.object->array->shape.empty())
        return 0;
    const Shape& shape = value.object->array->shape;
    return countElements(shape) == shape.back() ? shape.back() : 0;
}

std::string formatPickleKey(PickleValue key) {
    return isPickleText(key)                  ? std::string(key.object->bytes.substr(0, maxWordBytes))
           : key.kind == PickleValue::Integer ? std::to_string(key.integer)
           : key.kind == PickleValue::Float   ? fmt::to_string(key.real)
                                              : "";
}

/// The arrays in a pickle or a PyTorch file. A list of vectors, or a dict of them, is one matrix; a list of dicts or
/// tuples gives an array for each field.
class PickleFile final : public ArrayFile {
public:
    PickleFile(const std::string& name, std::string bytes, std::optional<Archive> archive, std::string directory,
               const TaskContext& task)
        : ArrayFile(name, archive ? "pytorch" : "pickle"),
          bytes_(std::make_shared<const std::string>(std::move(bytes))), parser_(name, *bytes_),
          archive_(std::move(archive)), directory_(std::move(directory)), workBudget_(16 * bytes_->size()) {
        PickleValue root = parser_.parseNext(task);
        // Before version 1.6, PyTorch wrote a signature, a version, system details, the object and its storages' keys.
        const bool isLegacy = bytes_->substr(2, 12) == "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";
        for (int skipped = 0; isLegacy && skipped < 3; ++skipped)
            root = parser_.parseNext(task);
        listValue({}, root, 0);
        if (isLegacy)
            readLegacyStorages(parser_.parseNext(task));
    }

private:
    /// One value, or several that form the rows of an array.
    struct Entry {
        PickleValues values;
        bool isStacked = false;
    };

    void addEntry(ArrayInfo info, PickleValues values, bool isStacked) {
        add(std::move(info));
        entries_.push_back({std::move(values), isStacked});
    }

    /// A pickle can refer to one object many times, so a small file could take exponential time.
    void spendWork(std::size_t amount) {
        if (amount > workBudget_)
            throw Error(getName(), "the pickle repeats its objects more often than data do");
        workBudget_ -= amount;
    }

    static std::string joinNames(const std::string& parent, const std::string& child) {
        return parent.empty() ? child : parent + '.' + child.substr(0, 200);
    }

    void listValue(const std::string& name, PickleValue value, int depth) {
        if (value.kind < PickleValue::List || depth > maxNesting)
            return;
        const PickleObject& object = *value.object;
        spendWork(1 + object.items.size());
        if (value.kind == PickleValue::Dict)
            return listDict(name, object.items, depth);
        if (value.isSequence() || (value.kind == PickleValue::Array && object.array->code == 'O'))
            return listSequence(name, object.items, depth);
        if (isNumericArray(value)) {
            noteStorage(*object.array);
            addEntry({ArrayInfo::Numbers, name, object.array->shape}, {value}, false);
        } else if (value.kind == PickleValue::Array && object.array->type.size > 0) {
            addEntry({ArrayInfo::Strings, name, {object.array->storageCount}}, {value}, false);
        }
    }

    void noteStorage(const PickleArray& array) { storageTypes_[array.storageKey] = array.type; }

    /// Returns false unless all are vectors. `keys` are for messages.
    bool listVectors(const std::string& name, const PickleValues& rows, const PickleValues& keys = {}) {
        if (!std::ranges::all_of(rows, [](PickleValue row) { return getVectorWidth(row) > 0; }))
            return false;
        const std::size_t width = getVectorWidth(rows.front());
        if (const auto other =
                std::ranges::find_if(rows, [&](PickleValue row) { return getVectorWidth(row) != width; });
            other != rows.end()) {
            const std::size_t row = other - rows.begin();
            declineArray(name, fmt::format("vector {} has {}, but the first has {}",
                                           keys.empty() ? std::to_string(row + 1) : quote(formatPickleKey(keys[row])),
                                           formatCount(getVectorWidth(*other), "value"), width));
            return true;
        }
        for (const PickleValue row : rows) {
            if (row.kind == PickleValue::Array)
                noteStorage(*row.object->array);
        }
        addEntry({ArrayInfo::Numbers, name, {rows.size(), width}}, rows, true);
        return true;
    }

    void listDict(const std::string& name, const PickleValues& items, int depth) {
        PickleValues keys;
        PickleValues values;
        for (std::size_t i = 0; i < items.size(); ++i)
            (i % 2 == 0 ? keys : values).push_back(items[i]);
        if (values.size() > 1 && listVectors(name, values, keys))
            return addEntry({ArrayInfo::Strings, joinNames(name, "keys"), {keys.size()}}, keys, true);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (values[i].kind >= PickleValue::List)
                listValue(joinNames(name, formatPickleKey(keys[i])), values[i], depth + 1);
        }
    }

    void listSequence(const std::string& name, const PickleValues& items, int depth) {
        const auto holdsForFilled = [&](auto predicate) {
            return std::ranges::all_of(
                items, [&](PickleValue item) { return item.kind == PickleValue::None || predicate(item); });
        };
        if (items.empty() || listVectors(name, items))
            return;
        if (holdsForFilled(isPickleText))
            return addEntry({ArrayInfo::Strings, name, {items.size()}}, items, true);
        if (holdsForFilled([](PickleValue item) { return item.isNumber(); }))
            return addEntry({ArrayInfo::Numbers, name, {items.size()}}, items, true);
        if (items.size() > 1 && listRecords(name, items, depth))
            return;
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (items[i].kind >= PickleValue::List)
                listValue(fmt::format("{}[{}]", name, i), items[i], depth + 1);
        }
    }

    /// Returns false unless all are dicts, or all are sequences of one length that are not columns themselves.
    bool listRecords(const std::string& name, const PickleValues& records, int depth) {
        const PickleValue first = records.front();
        const auto isLikeFirst = [&](PickleValue record) {
            return record.kind == first.kind &&
                   (first.kind == PickleValue::Dict || record.object->items.size() == first.object->items.size());
        };
        if (depth > maxNesting ||
            !(first.kind == PickleValue::Dict ||
              (first.isSequence() && !std::ranges::all_of(first.object->items, isPickleText))) ||
            !std::ranges::all_of(records, isLikeFirst))
            return false;
        std::vector<std::pair<std::string, PickleValues>> fields;
        std::map<std::string, std::size_t> fieldIndices;
        const bool isDict = first.kind == PickleValue::Dict;
        for (std::size_t row = 0; row < records.size(); ++row) {
            const PickleValues& items = records[row].object->items;
            spendWork(items.size());
            for (std::size_t i = isDict ? 1 : 0; i < items.size(); i += isDict ? 2 : 1) {
                const auto [entry, isNew] = fieldIndices.try_emplace(
                    isDict ? formatPickleKey(items[i - 1]) : fmt::format("field {}", i + 1), fields.size());
                if (isNew) {
                    spendWork(records.size());
                    fields.emplace_back(entry->first, PickleValues(records.size()));
                }
                fields[entry->second].second[row] = items[i];
            }
        }
        for (const auto& [field, values] : fields)
            listSequence(joinNames(name, field), values, depth + 1);
        return true;
    }

    void readLegacyStorages(PickleValue keys) {
        for (const PickleValue key : keys.isSequence() ? keys.object->items : PickleValues()) {
            const auto type = storageTypes_.find(formatPickleKey(key));
            if (type == storageTypes_.end())
                return;
            std::uint64_t count = 0;
            std::memcpy(&count, parser_.takeBytes(sizeof count).data(), sizeof count);
            storages_[type->first] = parser_.takeBytes(countElements({count, type->second.size}));
        }
    }

    /// All bytes of the storage that holds an array's elements.
    std::string_view getStorageBytes(const PickleObject& object) {
        const std::string& key = object.array->storageKey;
        if (key.empty())
            return object.bytes;
        if (archive_ && !storages_.contains(key)) {
            InputStream input = archive_->open(directory_ + "data/" + key);
            storages_[key] = loadedStorages_.emplace_back(input.take(UINT64_MAX));
        }
        return storages_[key];
    }

    RawArray readArray(const PickleObject& object, bool canStream) {
        const PickleArray& array = *object.array;
        const std::size_t count = countElements(array.shape);
        bool isContiguous = true;
        double lastIndex = double(array.offset);
        for (std::size_t axis = array.strides.size(), stride = 1; axis-- > 0; stride *= array.shape[axis]) {
            isContiguous &= array.shape[axis] <= 1 || array.strides[axis] == stride;
            lastIndex += (double(array.shape[axis]) - 1) * double(array.strides[axis]);
        }
        if (isContiguous && canStream && archive_ && !array.storageKey.empty()) {
            InputStream input = archive_->open(directory_ + "data/" + array.storageKey);
            input.skip(countElements({array.offset, array.type.size}));
            return {std::move(input), array.type, array.shape};
        }
        const std::string_view bytes = getStorageBytes(object);
        const std::size_t storedCount = bytes.size() / array.type.size;
        if (count > storedCount || lastIndex >= double(storedCount) || array.offset > storedCount)
            throw Error(getName(), "a tensor has more elements than its storage; save tensor.contiguous()");
        if (isContiguous)
            return {InputStream::fromMemoryView(getName(), bytes.substr(array.offset * array.type.size), bytes_),
                    array.type, array.shape};

        std::string gathered;
        for (std::size_t element = 0; element < count; ++element) {
            std::size_t index = array.offset;
            for (std::size_t axis = array.shape.size(), rest = element; axis-- > 0; rest /= array.shape[axis])
                index += rest % array.shape[axis] * array.strides[axis];
            gathered += bytes.substr(index * array.type.size, array.type.size);
        }
        return {InputStream::fromBytes(getName(), std::move(gathered)), array.type, array.shape};
    }

    RawArray readRawAt(std::size_t index) override {
        const Entry& entry = entries_[index];
        const Shape& shape = getArrays()[index].shape;
        if (!entry.isStacked)
            return readArray(*entry.values.front().object, true);
        if (shape.size() == 1) {
            std::vector<double> numbers;
            for (const PickleValue value : entry.values)
                numbers.push_back(value.isNumber() ? value.getNumber() : NAN);
            return {InputStream::fromBytes(getName(), std::string(getBytes(std::span<const double>(numbers)))),
                    {ElementType::Float, 8},
                    shape};
        }
        if (countElements(shape) > maxEmptySparseRows + 16 * bytes_->size() && !archive_)
            spendWork(SIZE_MAX);
        checkAvailableMemory(8 * double(countElements(shape)), getName() + ": its vectors", "save them as one array");
        const auto matrix = std::make_shared<Matrix>(shape[0], shape[1]);
        for (std::size_t row = 0; row < shape[0]; ++row) {
            const PickleObject& object = *entry.values[row].object;
            if (object.array && !readArray(object, false).read(matrix->getRow(row)))
                throw Error(getName(), "the pickle is truncated");
            std::ranges::transform(object.array ? PickleValues() : object.items, matrix->getRow(row).begin(),
                                   [](PickleValue value) { return value.isNumber() ? float(value.getNumber()) : NAN; });
        }
        return {InputStream::fromMemoryView(getName(), getBytes(matrix->getValues()), matrix), {}, shape};
    }

    std::vector<std::string> readStringsAt(std::size_t index) override {
        const Entry& entry = entries_[index];
        if (entry.isStacked) {
            std::vector<std::string> strings;
            for (const PickleValue value : entry.values) {
                strings.push_back(formatPickleKey(value));
                spendWork(strings.back().size() / 64);
            }
            return strings;
        }
        const PickleObject& object = *entry.values.front().object;
        const PickleArray& array = *object.array;
        const std::string header = formatNpyHeader(
            fmt::format("{}{}{}", array.type.bigEndian ? '>' : '<', array.code, array.type.size), {array.storageCount});
        return openNpy(InputStream::fromBytes(getName(), header + std::string(object.bytes)))->readStrings("");
    }

    std::shared_ptr<const std::string> bytes_;
    PickleParser parser_;
    std::optional<Archive> archive_;
    std::string directory_; ///< In the archive, with its slash.
    std::size_t workBudget_;
    std::vector<Entry> entries_;
    std::map<std::string, ElementType> storageTypes_;
    std::map<std::string, std::string_view> storages_;
    std::deque<std::string> loadedStorages_;
};

} // namespace

std::unique_ptr<ArrayFile> openPickle(InputStream input, const TaskContext& task) {
    checkAvailableMemory(2 * double(input.getRemainingBytes().value_or(0)), input.getName() + ": its objects",
                         "save the vectors with numpy.save");
    std::string bytes = input.take(UINT64_MAX, task);
    return std::make_unique<PickleFile>(input.getName(), std::move(bytes), std::nullopt, "", task);
}

std::unique_ptr<ArrayFile> openPyTorch(const Archive& archive, const std::string& pickleEntry,
                                       const TaskContext& task) {
    const std::string directory = pickleEntry.substr(0, pickleEntry.rfind('/') + 1);
    if (archive.has(directory + "byteorder") && archive.open(directory + "byteorder").take(3) == "big")
        throw Error(archive.getName(), "its tensors are big-endian; save them with numpy.save");
    return std::make_unique<PickleFile>(archive.getName(), archive.open(pickleEntry).readAll(task), archive, directory,
                                        task);
}

} // namespace sparselens
