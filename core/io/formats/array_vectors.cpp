#include "core/base/text.h"
#include "core/io/arrays/array_file.h"
#include "core/io/formats/vector_format.h"
#include "core/io/tables/roles.h"
#include "core/io/vectors/matrix_rows.h"
#include "core/io/vectors/readers.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {
namespace {

/// Further axes of length one are dropped, as in the 5469 x 1280 x 1 x 1 of a pooling layer.
std::optional<Shape> getMatrixShape(const ArrayInfo& array) {
    Shape shape = array.shape;
    if (shape.size() > 2)
        std::erase(shape, 1);
    return array.kind != ArrayInfo::Strings && shape.size() == 2 ? std::optional(shape) : std::nullopt;
}

[[noreturn]] void explainNoMatrix(const ArrayFile& file) {
    if (!file.getDeclinedMembers().empty())
        throw Error(file.getName(), quote(file.getDeclinedMembers().front().name),
                    file.getDeclinedMembers().front().description);
    std::string found;
    for (const ArrayInfo& array : std::span(file.getArrays()).first(std::min<std::size_t>(file.getArrays().size(), 6)))
        found += fmt::format("{}{} ({})", found.empty() ? ", only " : ", ",
                             array.name.empty() ? "an array" : array.name, array.getMember().description);
    throw Error(file.getName(), "it holds no matrix with a vector in each row" + found);
}

const ArrayInfo& chooseMatrix(const ArrayFile& file, const std::string& member, ReadJob& job) {
    const auto isRdm = [](const ArrayInfo& array) {
        return array.name == "dissimilarities" || array.name == "rdmutv" || array.name.ends_with(".RDM");
    };
    if (member.empty() && std::ranges::any_of(file.getArrays(), isRdm))
        throw Error(file.getName(), "it holds dissimilarity matrices (RDMs), not vectors; use it as brain data");
    std::vector<Member> matrices;
    std::vector<Member> thin;
    for (const ArrayInfo& array : file.getArrays()) {
        if (const auto shape = getMatrixShape(array))
            (std::ranges::min(*shape) > 1 || array.name == member ? matrices : thin).push_back(array.getMember());
    }
    if (const auto declined = std::ranges::find(file.getDeclinedMembers(), member, &Member::name);
        declined != file.getDeclinedMembers().end())
        throw member.empty() ? Error(file.getName(), declined->description)
                             : Error(file.getName(), quote(member), declined->description);
    job.alternatives = matrices.empty() ? thin : matrices;
    if (job.alternatives.empty())
        explainNoMatrix(file);
    return *file.find(job.alternatives[chooseMember(file.getName(), job.alternatives, member)].name);
}

bool isAnnData(const ArrayFile& file) {
    return file.getFormat() == "hdf5" && std::ranges::any_of(file.getArrays(), [](const ArrayInfo& array) {
               return array.name.starts_with("obs/") || array.name.starts_with("obsm/");
           });
}

/// The arrays with one element for each of `rowCount` rows. Those of numbers must be beside the matrix.
std::vector<const ArrayInfo*> listRowArrays(const ArrayFile& file, const ArrayInfo& matrix, std::size_t rowCount) {
    const auto getGroup = [](const std::string& name) { return name.substr(0, name.find_last_of("./") + 1); };
    const bool hasObservations = isAnnData(file);
    std::vector<const ArrayInfo*> arrays;
    for (const ArrayInfo& array : file.getArrays()) {
        const bool isBeside =
            hasObservations ? getGroup(array.name) == "obs/" && !array.name.contains('@')
                            : array.kind == ArrayInfo::Strings ||
                                  (getGroup(array.name) == getGroup(matrix.name) && file.getFormat() != "safetensors");
        if (isBeside && &array != &matrix && array.kind != ArrayInfo::Sparse &&
            countElements(array.shape) == rowCount && std::ranges::contains(array.shape, rowCount))
            arrays.push_back(&array);
    }
    return arrays;
}

/// Those arrays as the columns of a table.
RowTable readRowArrays(ArrayFile& file, const std::vector<const ArrayInfo*>& arrays, std::size_t rowCount,
                       const ReadJob& job) {
    const ReadOptions& options = job.options;
    std::string label = options.labelMember.empty() && options.getTextColumn().empty() && file.find("obs/@_index")
                            ? "obs/" + file.readStrings("obs/@_index").at(0)
                            : options.labelMember;
    const auto isText = [](const ArrayInfo* array) { return array->kind == ArrayInfo::Strings; };
    const auto textCount = std::ranges::count_if(arrays, isText);
    if (textCount == 1 && label.empty() && options.getTextColumn().empty())
        label = (*std::ranges::find_if(arrays, isText))->name;
    if (arrays.size() == 1 && textCount == 1)
        return RowTable{file.getName(),
                        {getLexicon(file.readStrings(arrays.front()->name))},
                        true,
                        {"labels from " + quote(arrays.front()->name)}};

    Table table{file.getName(), Delimiter::Detect, '.', std::vector<TableRow>(rowCount + 1)};
    RowTableOptions roles{options.getTextColumn(), options.imageColumn, textCount > 0, job.getPath().parent_path()};
    for (const ArrayInfo* array : arrays) {
        table.rows.front().cells.push_back(array->name.substr(array->name.find_last_of("./@") + 1));
        if (array->name == label)
            roles.labelColumn = std::to_string(table.rows.front().cells.size());
        std::vector<std::string> cells = isText(array) ? file.readStrings(array->name) : std::vector<std::string>();
        for (const double number : isText(array) ? std::vector<double>() : file.readNumbers(array->name).values)
            cells.push_back(fmt::to_string(number));
        for (std::size_t row = 0; row < rowCount; ++row)
            table.rows[row + 1].cells.push_back(std::move(cells.at(row)));
    }
    return readRowTable(*makeTableSource(std::move(table), true), roles);
}

/// The labels and metadata beside the matrix whose length matches its row count or, failing that, its column count.
std::optional<RowTable> readLabelsBeside(ArrayFile& file, const ArrayInfo& matrix, const Shape& shape, ReadJob& job) {
    const auto isNamedLikeWords = [](const std::string& name) {
        return isWordHeading(name.substr(name.find_last_of("./@") + 1));
    };
    const std::size_t rowCount = shape[job.options.transpose == true ? 1 : 0];
    for (const std::size_t count : {rowCount, shape[job.options.transpose == false ? 0 : 1]}) {
        const std::vector<const ArrayInfo*> arrays = listRowArrays(file, matrix, count);
        const auto isLabels = [&](const ArrayInfo* array) {
            return array->kind == ArrayInfo::Strings &&
                   (job.options.labelMember.empty() || array->name == job.options.labelMember);
        };
        if (std::ranges::any_of(arrays, isLabels))
            return readRowArrays(file, arrays, count, job);
    }
    if (!job.options.labelMember.empty())
        return RowTable{file.getName(), {getLexicon(file.readStrings(job.options.labelMember))}};
    for (const ArrayInfo& array : file.getArrays()) {
        if (array.kind == ArrayInfo::Strings && isNamedLikeWords(array.name))
            job.warn(quote(array.name), "not used: its " + array.getMember().description + " do not fit the matrix");
    }
    for (const Member& array : file.getDeclinedMembers())
        job.warn(quote(array.name), array.description);
    const std::vector<const ArrayInfo*> numeric = listRowArrays(file, matrix, rowCount);
    if (numeric.empty())
        return std::nullopt;
    RowTable table = readRowArrays(file, numeric, rowCount, job);
    if (!table.hasLabels)
        table.rows.labels = job.generateRowLabels(rowCount).labels;
    return table;
}

LabelledRows readArrayVectors(ArrayFile& file, const std::string& member, ReadJob& job) {
    job.format = isAnnData(file) ? "anndata" : file.getFormat();
    const std::string requested = member.empty() && isAnnData(file) && file.find("X") ? "X" : member;
    const ArrayInfo& matrix = chooseMatrix(file, requested, job);
    if (!matrix.name.empty())
        job.detectedProperties.push_back("array " + quote(matrix.name));
    const Shape shape = *getMatrixShape(matrix);
    const bool hasOwnLabels = !job.hasLabels() || (job.options.labels.empty() && file.find(job.options.labelMember));
    std::optional<RowTable> labels = hasOwnLabels ? readLabelsBeside(file, matrix, shape, job) : job.readLabels(shape);
    if (labels && hasOwnLabels)
        job.detectedProperties.append_range(labels->choices);

    if (matrix.kind == ArrayInfo::Sparse)
        return readSparseRows(file.readSparse(matrix.name), std::move(labels), job);
    RawArray array = file.readRaw(matrix.name);
    array.shape = shape;
    return readDenseRows(std::move(array), std::move(labels), job);
}

LabelledRows readRawFloats(InputStream input, ReadJob& job) {
    job.format = "projector-bytes";
    if (!input.getRemainingBytes()) {
        std::string unpacked = input.readAll(job.task);
        input = InputStream::fromBytes(job.name, std::move(unpacked));
    }
    const std::size_t bytes = *input.getRemainingBytes();
    std::optional<RowTable> labels;
    if (job.hasLabels())
        labels = job.readLabels({});
    if (!job.options.dimensions && (!labels || labels->rows.labels.size() == 0))
        throw ParameterError(Error(job.name, "raw float32 values do not state their shape"),
                             "give `labels` or `width`");
    const std::size_t width =
        job.options.dimensions ? *job.options.dimensions : bytes / sizeof(float) / labels->rows.labels.size();
    if (width == 0 || width > bytes || bytes % (width * sizeof(float)) != 0) {
        throw Error(job.name,
                    fmt::format("its {} are not whole rows of float32 values for {}", formatCount(bytes, "byte"),
                                job.options.dimensions ? formatCount(width, "dimension")
                                                       : formatCount(labels->rows.labels.size(), "label")));
    }
    return readDenseRows({std::move(input), {}, {bytes / sizeof(float) / width, width}}, std::move(labels), job);
}

std::optional<LabelledRows> tryReadRawFloats(OpenedInput& input, ReadJob& job) {
    // Raw values have no signature, so only the Projector's extension identifies them.
    const bool hasRawExtension = job.getPath().extension() == ".bytes" ||
                                 job.getPath().stem().extension() == ".bytes" || input.entry.ends_with(".bytes/");
    const Encoding encoding = input.package ? Encoding::Detect : job.options.encoding;
    if (encoding == Encoding::Detect ? !hasRawExtension : encoding != Encoding::RawFloat32)
        return std::nullopt;
    return readRawFloats(std::move(input.stream), job);
}

std::optional<LabelledRows> tryReadArrayFile(OpenedInput& input, ReadJob& job) {
    if (!input.package && job.options.encoding != Encoding::Detect)
        return std::nullopt;
    const auto arrays = openArrays(input, job.task);
    return arrays ? std::optional(readArrayVectors(*arrays, input.member, job)) : std::nullopt;
}

} // namespace

extern const VectorFormat rawFloatFormat{.name = "projector-bytes", .read = tryReadRawFloats};
/// Every container that openArrays() recognises.
extern const VectorFormat arrayFileFormat{.name = "arrays", .read = tryReadArrayFile};

} // namespace sparselens
