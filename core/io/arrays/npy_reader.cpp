#include "core/base/parallel.h"
#include "core/io/arrays/formats.h"
#include "core/io/arrays/npy.h"
#include "core/io/limits.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <bit>

namespace sparselens {
namespace {

struct NpyHeader {
    char code = 0; ///< NumPy's letter for the kind of element.
    ElementType type;
    Shape shape;
    bool fortranOrder = false;

    [[nodiscard]] bool holdsStrings() const { return code == 'U' || code == 'S'; }
    [[nodiscard]] ArrayInfo getInfo(std::string name) const {
        if (holdsStrings())
            return {ArrayInfo::Strings, std::move(name), {countElements(shape)}};
        return {ArrayInfo::Numbers, std::move(name), shape};
    }

    /// Why the elements cannot be read; empty if they can.
    [[nodiscard]] std::string findObstacle() const {
        if (code == 'O')
            return "it holds a Python pickle (dtype object), which can run code and is not read; save a plain array "
                   "with numpy.save(file, numpy.asarray(vectors, dtype='float32')), and the words as text, one a line, "
                   "or with dtype=str";
        const bool isNumeric = std::string_view("fiub").find(code) != std::string_view::npos &&
                               std::has_single_bit(type.size) && type.size <= 8 && (code != 'f' || type.size > 1);
        if (isNumeric || (holdsStrings() && type.size > 0 && type.size <= maxWordBytes))
            return {};
        return "its elements are records, complex numbers or of another type that is not read; save it as float32";
    }
};

/// The value of a key in the header, which is a Python dictionary.
std::string_view findNpyField(std::string_view fields, std::string_view key) {
    const std::size_t colon = fields.find(':', fields.find(key));
    return colon == fields.npos ? "" : trimSpaces(fields.substr(colon + 1));
}

NpyHeader readNpyHeader(InputStream& input) {
    const auto damaged = [&] { return Error(input.getName(), "the .npy header is damaged or cut short"); };
    std::array<char, 8> start{};
    std::uint32_t length = 0;
    if (!input.fill(start) || !std::string_view(start.data(), start.size()).starts_with(npySignature) ||
        !input.fill({reinterpret_cast<char*>(&length), start[6] == 1 ? 2U : 4U}) || length > 1 << 20)
        throw damaged();
    const std::string fields = input.take(length);
    const std::string_view type = findNpyField(fields, "descr");
    const std::string_view order = findNpyField(fields, "fortran_order");
    const std::string_view shape = findNpyField(fields, "shape");
    if (fields.size() != length || type.size() < 4 || !shape.starts_with('(') || shape.find(')') == shape.npos ||
        !(order.starts_with("True") || order.starts_with("False")))
        throw damaged();

    NpyHeader header;
    header.code = type.starts_with('[') ? 'V' : type[2];
    header.type = {header.code == 'f'   ? ElementType::Float
                   : header.code == 'i' ? ElementType::Signed
                                        : ElementType::Unsigned,
                   parseCount(type.substr(3, type.find(type[0], 3) - 3)).value_or(0), type[1] == '>'};
    header.fortranOrder = order.starts_with("True");
    std::string_view extents = shape.substr(1, shape.find(')') - 1);
    Fields parts;
    takeRecord(extents, Delimiter::Comma, parts);
    for (const std::string_view part : parts) {
        // Python 2 wrote long integers with an L.
        const auto extent = parseCount(part.substr(0, part.find('L')));
        if (!extent)
            throw damaged();
        header.shape.push_back(*extent);
    }
    return header;
}

std::vector<std::string> readNpyStrings(InputStream& input, const NpyHeader& header) {
    std::vector<std::string> strings;
    std::string element(header.type.size * (header.code == 'U' ? 4 : 1), 0);
    for (std::size_t i = 0; i < countElements(header.shape); ++i) {
        if (i == maxRows || !input.fill(element))
            throw Error(input.getName(), "the file ends inside string " + std::to_string(i + 1));
        std::string text = element;
        if (header.code == 'U') {
            for (std::size_t at = 0; header.type.bigEndian && at < element.size(); at += 4)
                std::reverse(element.data() + at, element.data() + at + 4);
            text.clear();
            icu::UnicodeString::fromUTF32(reinterpret_cast<const UChar32*>(element.data()),
                                          std::int32_t(header.type.size))
                .toUTF8String(text);
        }
        strings.push_back(text.substr(0, text.find_last_not_of('\0') + 1));
    }
    input.verify({});
    return strings;
}

class NpyFile final : public ArrayFile {
public:
    explicit NpyFile(InputStream input)
        : ArrayFile(input.getName(), "npy"), input_(std::move(input)), header_(readNpyHeader(input_)) {
        if (const std::string obstacle = header_.findObstacle(); !obstacle.empty())
            throw Error(getName(), obstacle);
        add(header_.getInfo(""));
    }

private:
    RawArray readRawAt(std::size_t /*index*/) override {
        return {std::move(input_), header_.type, header_.shape, header_.fortranOrder};
    }
    std::vector<std::string> readStringsAt(std::size_t /*index*/) override { return readNpyStrings(input_, header_); }

    InputStream input_;
    NpyHeader header_;
};

class NpzFile final : public ArrayFile {
public:
    explicit NpzFile(Archive archive) : ArrayFile(archive.getName(), "npz"), archive_(std::move(archive)) {
        // Each entry is found by a search from the start.
        if (archive_.getEntries().size() > 1000)
            throw Error(getName(), "it holds more than the limit of 1,000 arrays; stack the vectors into one matrix");
        const bool isSparse = archive_.has("data.npy") && archive_.has("shape.npy") &&
                              std::ranges::any_of(std::array{"indptr.npy", "row.npy", "coords.npy", "format.npy"},
                                                  [&](const char* part) { return archive_.has(part); });
        if (isSparse) {
            const std::vector<std::int64_t> shape = readIntegers("shape");
            add({ArrayInfo::Sparse, "", Shape(shape.begin(), shape.end())});
        }
        static constexpr std::array sparseParts{"data",   "shape",     "indptr", "indices",    "row",    "col",
                                                "format", "_is_array", "coords", "fill_value", "offsets"};
        for (const Member& entry : archive_.getEntries()) {
            const std::string array = entry.name.substr(0, entry.name.size() - 4);
            if (isSparse && std::ranges::count(sparseParts, array) > 0)
                continue;
            InputStream input = archive_.open(entry.name);
            const NpyHeader header = readNpyHeader(input);
            if (header.findObstacle().empty())
                add(header.getInfo(array));
            else
                declineArray(array, header.findObstacle());
        }
    }

private:
    [[nodiscard]] NpyFile readPart(const std::string& array) const { return NpyFile(archive_.open(array + ".npy")); }
    [[nodiscard]] std::vector<std::int64_t> readIntegers(const std::string& array) const {
        return readPart(array).readRaw("").readAll<std::int64_t>();
    }

    [[nodiscard]] std::vector<std::uint32_t> readIndices(const std::string& array) const {
        return readPart(array).readRaw("").readAll<std::uint32_t>();
    }

    RawArray readRawAt(std::size_t index) override { return readPart(getArrays()[index].name).readRaw(""); }
    std::vector<std::string> readStringsAt(std::size_t index) override {
        return readPart(getArrays()[index].name).readStrings("");
    }

    /// The COO layout of pydata/sparse, and of SciPy's arrays.
    [[nodiscard]] SparseMatrix readCoordinateArray(const Shape& shape) const {
        if (archive_.has("fill_value.npy") && readPart("fill_value").readNumbers("").values != std::vector{0.0})
            throw Error(getName(), "the sparse array's fill_value is not 0");
        const NumericArray coordinates = readPart("coords").readNumbers("");
        std::vector<std::uint32_t> indices;
        for (const double index : coordinates.values)
            indices.push_back(index >= 0 && index < UINT32_MAX ? std::uint32_t(index) : UINT32_MAX);
        const std::size_t count = indices.size() / 2;
        return buildSparseFromEntries(getName(), shape, std::span(indices).first(count),
                                      std::span(indices).subspan(count), readPart("data").readRaw("").readAll<float>());
    }

    SparseMatrix readSparseAt(std::size_t index) override {
        const Shape& shape = getArrays()[index].shape;
        // The convention that predates save_npz stores CSR arrays and no format.
        const auto layouts =
            archive_.has("format.npy") ? readPart("format").readStrings("") : std::vector<std::string>();
        const std::string layout = !layouts.empty() ? layouts.front() : archive_.has("indptr.npy") ? "csr" : "coo";
        if ((layout != "csr" && layout != "csc" && layout != "coo") || archive_.has("compressed_axes.npy"))
            throw Error(getName(), "the sparse layout " + quote(archive_.has("compressed_axes.npy") ? "gcxs" : layout) +
                                       " is not read; save matrix.tocsr() with scipy.sparse.save_npz");
        if (archive_.has("coords.npy"))
            return readCoordinateArray(shape);
        const bool hasCoordinates = layout == "coo";
        std::vector<float> values;
        std::vector<std::uint32_t> inner;
        forEachBlockInParallel(2, 1, [&](std::size_t task, std::size_t /*end*/) {
            if (task == 0)
                values = readPart("data").readRaw("").readAll<float>();
            else
                inner = readIndices(hasCoordinates ? "col" : "indices");
        });
        if (hasCoordinates)
            return buildSparseFromEntries(getName(), shape, readIndices("row"), inner, values);

        const std::vector<std::int64_t> offsets = readIntegers("indptr");
        return buildSparseFromCompressed(getName(), shape, layout == "csc",
                                         {0, {offsets.begin(), offsets.end()}, std::move(inner), std::move(values)});
    }

    Archive archive_;
};

} // namespace

std::unique_ptr<ArrayFile> openNpy(InputStream input) {
    return std::make_unique<NpyFile>(std::move(input));
}

std::unique_ptr<ArrayFile> openNpz(Archive archive) {
    return std::make_unique<NpzFile>(std::move(archive));
}

} // namespace sparselens
