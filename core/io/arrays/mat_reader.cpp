#include "core/io/arrays/formats.h"
#include "core/io/arrays/hdf5_lock.h"
#include "core/io/limits.h"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>
#include <matio.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <bit>
#include <deque>

namespace sparselens {
namespace {

constexpr std::size_t matHeaderBytes = 128;
constexpr std::size_t matSubsystemFieldOffset = 116;

/// matio reports corruption only to its log.
thread_local std::string matError;

void recordMatError(int level, char* message) {
    if (level <= MATIO_LOG_LEVEL_CRITICAL && matError.empty())
        matError = message;
}

Shape getMatShape(const matvar_t& variable) {
    return variable.dims ? Shape(variable.dims, variable.dims + variable.rank) : Shape{0};
}

std::optional<ElementType> getMatElementType(matio_types type) {
    const std::size_t size = Mat_SizeOf(type);
    if (type == MAT_T_DOUBLE || type == MAT_T_SINGLE)
        return ElementType{ElementType::Float, size};
    if (type == MAT_T_INT8 || type == MAT_T_INT16 || type == MAT_T_INT32 || type == MAT_T_INT64)
        return ElementType{ElementType::Signed, size};
    if (type == MAT_T_UINT8 || type == MAT_T_UINT16 || type == MAT_T_UINT32 || type == MAT_T_UINT64)
        return ElementType{ElementType::Unsigned, size};
    return std::nullopt;
}

/// The elements of a cell array, or the fields of each element of a struct array.
std::span<matvar_t* const> getMatChildren(const matvar_t& variable) {
    return {static_cast<matvar_t* const*>(variable.data), variable.data ? variable.nbytes / sizeof(matvar_t*) : 0};
}

/// A char array has a string in each row, padded with spaces and stored by columns.
std::vector<std::string> readMatTextRows(const matvar_t& variable) {
    const std::size_t rows = getMatShape(variable).at(0);
    if (!variable.data || variable.nbytes == 0 || rows == 0 || rows > variable.nbytes)
        return {""};
    const auto* bytes = static_cast<const char*>(variable.data);
    const auto size = std::int32_t(std::min(variable.nbytes, maxDocumentBytes));
    const char* encoding = variable.data_type == MAT_T_UTF8      ? "UTF-8"
                           : Mat_SizeOf(variable.data_type) == 2 ? "UTF-16LE"
                                                                 : "ISO-8859-1";
    const icu::UnicodeString all(bytes, size, encoding);
    // MATLAB counts UTF-16 units, and SciPy code points.
    const bool byUnit = std::size_t(all.length()) == countElements(getMatShape(variable));
    std::vector<icu::UnicodeString> texts(rows);
    for (std::int32_t at = 0, i = 0; at < all.length(); ++i, at = byUnit ? at + 1 : all.moveIndex32(at, 1))
        texts[i % rows].append(byUnit ? UChar32(all[at]) : all.char32At(at));
    std::vector<std::string> strings(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        texts[row].toUTF8String(strings[row]);
        strings[row].erase(strings[row].find_last_not_of(std::string_view(" \0", 2)) + 1);
    }
    return strings;
}

/// Whether a top-level element of version 5, given by its first bytes with the tag, is a MATLAB object.
bool isObjectElement(std::string element, bool bigEndian) {
    constexpr std::size_t tagBytes = 8;
    if (element[bigEndian ? 3 : 0] == MAT_T_COMPRESSED) {
        std::string inflated(3 * tagBytes, 0);
        const auto state = std::make_unique<inflate_state>();
        isal_inflate_init(state.get());
        state->crc_flag = ISAL_ZLIB;
        state->next_in = reinterpret_cast<std::uint8_t*>(element.data()) + tagBytes;
        state->avail_in = std::uint32_t(element.size() - tagBytes);
        state->next_out = reinterpret_cast<std::uint8_t*>(inflated.data());
        state->avail_out = std::uint32_t(inflated.size());
        isal_inflate(state.get());
        element = inflated;
    }
    // The class is the low byte of the array flags, which follow the element's tag and their own.
    const std::size_t classOffset = 2 * tagBytes + (bigEndian ? 3 : 0);
    return classOffset < element.size() && element[classOffset] == MAT_C_OPAQUE;
}

/// In version 5, matio cannot read past a MATLAB object, such as a string. Returns a temporary file without the
/// objects, or null if there are none. Throws Error if the file is truncated, since matio would read zeros.
LocalFile copyWithoutObjects(const std::string& name, const std::filesystem::path& path, const TaskContext& task) {
    struct Element {
        std::uint64_t byteCount;
        bool isObject;
    };
    InputStream input = InputStream::fromFile(path);
    const std::string header = input.take(matHeaderBytes);
    const bool bigEndian = header.ends_with("MI");
    // The header gives the offset of the subsystem element, which stores the contents of the objects.
    std::uint64_t subsystemOffset = 0;
    header.copy(reinterpret_cast<char*>(&subsystemOffset), sizeof subsystemOffset, matSubsystemFieldOffset);
    if (bigEndian)
        subsystemOffset = std::byteswap(subsystemOffset);
    std::deque<Element> elements{{matHeaderBytes, false}};
    while (input.getRemainingBytes().value_or(0) >= 8) {
        const bool isObject = input.getFileRegion()->offset == subsystemOffset ||
                              isObjectElement(std::string(input.peek(1024)), bigEndian);
        RawArray tag{InputStream::fromBytes(name, input.take(8)), {ElementType::Unsigned, 4, bigEndian}, {2}};
        const std::uint64_t dataBytes = tag.readAll<std::int64_t>()[1];
        if (!input.skip(dataBytes))
            throw Error(name, "the MATLAB file is cut short");
        elements.push_back({8 + dataBytes, isObject});
    }
    if (std::ranges::none_of(elements, &Element::isObject))
        return nullptr;
    InputStream original = InputStream::fromFile(path);
    const auto readKeptElements = [&](std::span<char> out) -> std::size_t {
        for (; !elements.empty() && (elements.front().isObject || elements.front().byteCount == 0);
             elements.pop_front())
            original.skip(elements.front().byteCount);
        if (elements.empty())
            return 0;
        const std::size_t count = original.read(out.first(std::min(out.size(), elements.front().byteCount)));
        elements.front().byteCount -= count;
        return count;
    };
    return InputStream(name, readKeptElements).asFile(task);
}

class MatFile final : public ArrayFile {
public:
    MatFile(const std::string& name, const std::filesystem::path& path, const TaskContext& task)
        : ArrayFile(name, "mat") {
        const auto lock = lockHdf5();
        Mat_LogInitFunc("sparselens", recordMatError);
        matError.clear();
        const auto open = [](const std::filesystem::path& file) {
            return std::unique_ptr<mat_t, int (*)(mat_t*)>(Mat_Open(file.string().c_str(), MAT_ACC_RDONLY), Mat_Close);
        };
        auto file = open(path);
        const LocalFile copy =
            file && Mat_GetVersion(file.get()) == MAT_FT_MAT5 ? copyWithoutObjects(name, path, task) : nullptr;
        if (copy)
            file = open(*copy);
        while (matvar_t* variable = file ? Mat_VarReadNext(file.get()) : nullptr) {
            owner_.reset(variable, Mat_VarFree);
            // The variable without a name is the storage of MATLAB objects.
            if (variable->name && *variable->name != 0)
                list(variable->name, variable, 0);
            task.report("Reading", std::nullopt);
        }
        // Version 7.3 also logs the MATLAB objects that it skips.
        if (!file || (!matError.empty() && (getArrays().empty() || Mat_GetVersion(file.get()) != MAT_FT_MAT73)))
            throw Error(getName(), "the MATLAB file is damaged or cannot be read " + quote(matError));
    }

private:
    void keep(ArrayInfo::Kind kind, const std::string& array, Shape shape, const matvar_t* variable) {
        add({kind, array, std::move(shape)});
        variables_.emplace_back(owner_, variable);
    }

    void list(const std::string& array, matvar_t* variable, int depth) {
        if (!variable || !variable->data || depth > maxNesting)
            return;
        const Shape shape = getMatShape(*variable);
        if (shape.empty() || countElements(shape) == 0)
            return;
        if (variable->class_type == MAT_C_STRUCT)
            listStruct(array, variable, depth);
        else if (variable->class_type == MAT_C_CELL)
            listCells(array, variable, depth);
        else if (variable->class_type == MAT_C_CHAR)
            keep(ArrayInfo::Strings, array, {shape[0]}, variable);
        else if (variable->isComplex)
            declineArray(array, "it holds complex numbers");
        else if (getMatElementType(variable->data_type))
            keep(variable->class_type == MAT_C_SPARSE ? ArrayInfo::Sparse : ArrayInfo::Numbers, array, shape, variable);
    }

    void listStruct(const std::string& array, matvar_t* variable, int depth) {
        const std::size_t fields = Mat_VarGetNumberOfFields(variable);
        char* const* names = Mat_VarGetStructFieldnames(variable);
        const auto children = getMatChildren(*variable);
        for (std::size_t i = 0; names && fields > 0 && i < children.size(); ++i) {
            const std::string element = children.size() > fields ? fmt::format("({})", i / fields + 1) : "";
            list(array + element + '.' + names[i % fields], children[i], depth + 1);
        }
    }

    void listCells(const std::string& array, matvar_t* variable, int depth) {
        const auto cells = getMatChildren(*variable);
        const auto isOneString = [](const matvar_t* cell) {
            return cell && ((cell->class_type == MAT_C_CHAR && getMatShape(*cell).at(0) <= 1) ||
                            countElements(getMatShape(*cell)) == 0);
        };
        if (std::ranges::all_of(cells, isOneString))
            return keep(ArrayInfo::Strings, array, {cells.size()}, variable);
        for (std::size_t i = 0; i < cells.size(); ++i)
            list(fmt::format("{}{{{}}}", array, i + 1), cells[i], depth + 1);
    }

    RawArray readRawAt(std::size_t index) override {
        const auto& variable = variables_[index];
        return {InputStream::fromMemoryView(getName(), {static_cast<const char*>(variable->data), variable->nbytes},
                                            variable),
                *getMatElementType(variable->data_type), getArrays()[index].shape, true};
    }

    SparseMatrix readSparseAt(std::size_t index) override {
        const auto& stored = *static_cast<const mat_sparse_t*>(variables_[index]->data);
        const ElementType type = *getMatElementType(variables_[index]->data_type);
        const std::size_t entries = stored.jc && stored.njc > 0 ? stored.jc[stored.njc - 1] : SIZE_MAX;
        if (entries > stored.nir || entries > stored.ndata)
            throw Error(getName(), "the sparse matrix is damaged");
        const std::string_view bytes(static_cast<const char*>(stored.data), entries * type.size);
        RawArray values{InputStream::fromMemoryView(getName(), bytes, nullptr), type, {entries}};
        return buildSparseFromCompressed(
            getName(), getArrays()[index].shape, true,
            {0, {stored.jc, stored.jc + stored.njc}, {stored.ir, stored.ir + entries}, values.readAll<float>()});
    }

    std::vector<std::string> readStringsAt(std::size_t index) override {
        if (variables_[index]->class_type == MAT_C_CHAR)
            return readMatTextRows(*variables_[index]);
        std::vector<std::string> strings;
        for (const matvar_t* cell : getMatChildren(*variables_[index]))
            strings.push_back(readMatTextRows(*cell).front());
        return strings;
    }

    std::shared_ptr<matvar_t> owner_; ///< The top-level variable that is being listed.
    std::vector<std::shared_ptr<const matvar_t>> variables_;
};

} // namespace

std::unique_ptr<ArrayFile> openMat(const std::string& name, const LocalFile& file, const TaskContext& task) {
    return std::make_unique<MatFile>(name, *repairMatFile(file, task), task);
}

} // namespace sparselens
