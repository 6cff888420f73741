#include "core/io/arrays/array_file.h"

#include "core/base/text.h"
#include "core/io/arrays/formats.h"
#include "core/io/arrays/npy.h"
#include "core/io/limits.h"

#include <algorithm>

namespace sparselens {
namespace {

std::vector<double> toRowMajorOrder(const std::vector<double>& values, const Shape& shape) {
    std::vector<double> ordered(values.size());
    for (std::size_t stored = 0; stored < values.size(); ++stored) {
        std::size_t position = 0;
        std::size_t rest = stored;
        for (const std::size_t extent : shape) {
            position = position * extent + rest % extent;
            rest /= extent;
        }
        ordered[position] = values[stored];
    }
    return ordered;
}

} // namespace

Member ArrayInfo::getMember() const {
    if (kind == Strings)
        return {name, formatCount(countElements(shape), "string")};
    return {name, formatShape(shape) + (kind == Sparse ? ", sparse" : "")};
}

const ArrayInfo* ArrayFile::find(std::string_view array) const {
    const auto found = std::ranges::find(arrays_, array, &ArrayInfo::name);
    return found == arrays_.end() ? nullptr : &*found;
}

void ArrayFile::add(ArrayInfo array) {
    if (arrays_.size() == maxMembers)
        throw Error(name_, "it holds more than the limit of " + formatCount(maxMembers, "array"));
    array.name = sanitizeUtf8(array.name);
    arrays_.push_back(std::move(array));
}

std::size_t ArrayFile::getIndex(const std::string& array, ArrayInfo::Kind kind) const {
    const ArrayInfo* found = find(array);
    if (found && found->kind == kind)
        return found - arrays_.data();
    if (const auto refused = std::ranges::find(declined_, array, &Member::name); refused != declined_.end())
        throw Error(name_, quote(array), refused->description);
    throw Error(name_, std::string("it holds no ") +
                           std::array{"numeric array", "sparse matrix", "list of strings"}.at(kind) + " named " +
                           quote(array));
}

NumericArray ArrayFile::readNumbers(const std::string& array) {
    RawArray stored = readRaw(array);
    std::vector<double> values = stored.readAll<double>();
    return {stored.shape, stored.columnMajor ? toRowMajorOrder(values, stored.shape) : std::move(values)};
}

SparseMatrix ArrayFile::readSparseAt(std::size_t /*index*/) {
    throw std::logic_error("this format lists no sparse matrices");
}

std::vector<std::string> ArrayFile::readStringsAt(std::size_t /*index*/) {
    throw std::logic_error("this format lists no strings");
}

std::unique_ptr<ArrayFile> openArrays(OpenedInput& input, const TaskContext& task) {
    if (const auto entry = input.package ? findPyTorchEntry(*input.package) : std::nullopt)
        return openPyTorch(*input.package, *entry, task);
    if (input.package)
        return input.isWorkbook() ? nullptr : openNpz(*input.package);
    InputStream& stream = input.stream;
    const std::string_view head = stream.peek(128);
    if (head.starts_with(npySignature))
        return openNpy(std::move(stream));
    if (head.starts_with("MATLAB ") && head.size() == 128 && (head.ends_with("IM") || head.ends_with("MI")))
        return openMat(stream.getName(), stream.asFile(task), task);
    // The length of a JSON header as 64 bits, then the header.
    if (head.size() > 9 && head.substr(4, 5) == std::string_view("\0\0\0\0{", 5) && head.find("\":") != head.npos)
        return openSafetensors(std::move(stream));
    if (head.size() > 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5)
        return openPickle(std::move(stream), task);
    // An HDF5 file can start with a block of 512 bytes, or a power of two times that, for other programs.
    constexpr std::size_t maxUserBlockBytes = 64 << 10;
    const std::string_view start = stream.peek(maxUserBlockBytes + 8);
    for (std::size_t offset = 0; offset < start.size(); offset = std::max<std::size_t>(512, 2 * offset)) {
        if (start.substr(offset).starts_with("\x89HDF\r\n\x1a\n"))
            return openHdf5(stream.getName(), stream.asFile(task));
    }
    return nullptr;
}

std::unique_ptr<ArrayFile> openArrays(const std::filesystem::path& path, const TaskContext& task) {
    OpenedInput input = openInput(path, {}, task);
    return openArrays(input, task);
}

} // namespace sparselens
