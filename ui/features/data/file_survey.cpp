#include "ui/features/data/file_survey.h"

#include "core/base/text.h"
#include "core/io/vectors/value_columns.h"
#include "ui/widgets/field_names.h"
#include "ui/widgets/text.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

constexpr std::size_t visibleValueCount = 4;
constexpr std::size_t maxPreviewColumnCount = 60;

QString formatPreviewCell(std::string_view cell) {
    if (!detectPictureType(cell).empty() || cell.starts_with(pictureUriPrefix))
        return QObject::tr("image, %1").arg(toQString(formatByteSize(cell.size())));
    return toQString(sanitizeForDisplay(cell.substr(0, 200)));
}

/// The first of `count` values.
template <class GetValue>
QString formatPreviewValues(std::size_t count, GetValue getValue) {
    QStringList values;
    for (std::size_t i = 0; i < std::min(count, visibleValueCount); ++i)
        values << getValue(i);
    return values.join(", ") + (count > visibleValueCount ? ", …" : "");
}

/// Each column alone, but for families and for long runs of numbers.
std::vector<std::vector<std::size_t>> groupColumns(const TablePreview& table) {
    constexpr std::size_t maxSeparateCount = 12;
    const std::vector<ColumnFamily> families = findColumnFamilies(table.columns);
    std::vector<std::size_t> familyIndices(table.columns.size(), SIZE_MAX);
    for (const auto& [index, family] : families | std::views::enumerate) {
        for (const std::size_t column : family.columns)
            familyIndices[column] = index;
    }
    const auto isValue = [&](std::size_t column) { return std::ranges::binary_search(table.roles.values, column); };
    const auto continuesRun = [&](std::size_t left, std::size_t right) {
        return table.columns[left].type == ColumnType::Number && table.columns[right].type == ColumnType::Number &&
               familyIndices[left] == familyIndices[right] && isValue(left) == isValue(right);
    };
    std::vector<std::vector<std::size_t>> groups;
    for (const auto& run : std::views::iota(0UZ, table.columns.size()) | std::views::chunk_by(continuesRun)) {
        if (familyIndices[run.front()] != SIZE_MAX || run.size() > maxSeparateCount)
            groups.emplace_back(std::from_range, run);
        else
            for (const std::size_t column : run)
                groups.push_back({column});
    }
    groups.resize(std::min(groups.size(), maxPreviewColumnCount));
    return groups;
}

std::vector<PreviewColumn> describeTable(const TablePreview& table) {
    const auto getHeading = [&](std::size_t column) {
        return table.columns[column].name.empty() ? QObject::tr("Column %1").arg(column + 1)
                                                  : toQString(table.columns[column].name);
    };
    std::vector<PreviewColumn> columns;
    for (const std::vector<std::size_t>& group : groupColumns(table)) {
        const std::size_t first = group.front();
        const ColumnRole role = std::ranges::binary_search(table.roles.values, first) ? ColumnRole::Vector
                                : first == table.roles.picture                        ? ColumnRole::Picture
                                : first == table.roles.label                          ? ColumnRole::Label
                                                                                      : ColumnRole::Metadata;
        PreviewColumn& column = columns.emplace_back(
            group.size() == 1 ? getHeading(first) : getHeading(first) + " … " + getHeading(group.back()), role,
            QStringList(), group, table.columns[first].type);
        for (const TableRow& row : table.rows | std::views::take(FilePreview::visibleRows))
            column.cells << formatPreviewValues(
                group.size(), [&](std::size_t i) { return formatPreviewCell(row.getCell(group[i])); });
    }
    return columns;
}

/// For a file that is no table.
std::vector<PreviewColumn> describeRows(const Embedding& vectors) {
    const RowInfo& rows = *vectors.getRowInfo();
    std::vector<PreviewColumn> columns{
        {rows.labelHeading.empty() ? QObject::tr("Word") : toQString(rows.labelHeading), ColumnRole::Label}};
    const auto metadata = rows.columns | std::views::take(maxPreviewColumnCount);
    for (const MetadataColumn& column : metadata)
        columns.push_back({toQString(column.getName()),
                           column.getType() == ColumnType::Picture ? ColumnRole::Picture : ColumnRole::Metadata});
    columns.push_back({QObject::tr("Values"), ColumnRole::Vector});
    std::vector<float> values(vectors.getDimensionCount());
    for (std::size_t row = 0; row < std::min(vectors.getRowCount(), FilePreview::visibleRows); ++row) {
        columns.front().cells << formatPreviewCell(rows.labels[row]);
        for (const auto& [index, column] : metadata | std::views::enumerate)
            columns[index + 1].cells << formatPreviewCell(column.hasPictureBytes() ? column.readPictureBytes(row)
                                                                                   : column.formatCell(row));
        vectors.copyRow(row, values);
        columns.back().cells << formatPreviewValues(values.size(),
                                                    [&](std::size_t i) { return QString::number(values[i], 'g', 5); });
    }
    return columns;
}

/// Its heading if that identifies it, and otherwise its number.
std::string getColumnReference(const TablePreview& table, std::size_t column, bool allowsNumericHeading) {
    const std::string& name = table.columns[column].name;
    const bool isUsable = !name.empty() && name.find_first_of(",:") == name.npos &&
                          std::ranges::count(table.columns, name, &TableColumn::name) == 1 &&
                          (allowsNumericHeading || name.find_first_not_of("0123456789") != name.npos);
    return isUsable ? name : std::to_string(column + 1);
}

std::string formatColumnRanges(const TablePreview& table, const std::set<std::size_t>& columns) {
    std::vector<std::string> ranges;
    for (const auto& run :
         columns | std::views::chunk_by([](std::size_t left, std::size_t right) { return left + 1 == right; })) {
        const bool isSingle = run.front() == run.back() && table.columns[run.front()].type == ColumnType::Vector;
        ranges.push_back(isSingle ? getColumnReference(table, run.front(), false)
                                  : getColumnReference(table, run.front(), true) + ':' +
                                        getColumnReference(table, run.back(), true));
    }
    return fmt::format("{}", fmt::join(ranges, ","));
}

} // namespace

FilePreview inspectFile(const LoadSettings& settings, SurveyDepth depth, const TaskContext& task) {
    FilePreview survey;
    try {
        const Step step = loadStep(settings);
        const LoadedVectors loaded =
            depth == SurveyDepth::WholeFile
                ? readVectors(settings.path, settings.options, task)
                : previewVectors(settings.path, settings.options, FilePreview::visibleRows, survey.table, task);
        survey.rowCount = loaded.vectors->getRowCount();
        survey.dimensionCount = loaded.vectors->getDimensionCount();
        survey.members = loaded.members;
        survey.detected << toQString(loaded.format);
        for (const std::string& property : loaded.detectedProperties)
            survey.detected << toQString(property);
        for (const Warning& warning : loaded.warnings)
            survey.warnings << replaceOptionNames(toQString(warning.getMessage()));
        survey.columns = describeRows(*loaded.vectors);
        survey.step = step;
    } catch (const MemberSelectionError& choice) {
        // Inside an archive entry, names are prefixed with the entry's name.
        for (const Member& member : choice.getMembers())
            survey.members.push_back({choice.entry + member.name, member.description});
        survey.problem = QObject::tr("The file holds several things. Choose one under “Part of the file”.");
    } catch (const std::exception& error) {
        survey.problem = formatErrorForWindow(error);
    }
    if (!survey.table.columns.empty() && settings.options.transpose != true) {
        // Labels from another file stay in front of the table's columns.
        const bool hasOtherLabels = survey.step && !survey.table.roles.label && !settings.options.labels.empty();
        survey.columns.resize(hasOtherLabels ? 1 : 0);
        survey.columns.append_range(describeTable(survey.table));
    }
    return survey;
}

void setColumnRole(ReadOptions& options, const FilePreview& preview, const PreviewColumn& column, ColumnRole role) {
    const TablePreview& table = preview.table;
    const std::string reference = getColumnReference(table, column.sourceColumns.front(), false);
    if (role == ColumnRole::Label || column.role == ColumnRole::Label) {
        options.textColumn = role == ColumnRole::Label ? reference : "";
        options.wordColumn = role == ColumnRole::Label ? std::nullopt : std::optional(false);
    }
    if (role == ColumnRole::Picture || column.role == ColumnRole::Picture)
        options.imageColumn = role == ColumnRole::Picture ? reference : "";
    if (role != ColumnRole::Vector && column.role != ColumnRole::Vector)
        return;

    // A list or a family replaces the vectors. A single number joins the other numbers.
    std::set<std::size_t> values(std::from_range, table.roles.values);
    if (role == ColumnRole::Vector && (column.type == ColumnType::Vector || column.sourceColumns.size() > 1 ||
                                       (!values.empty() && table.columns[*values.begin()].type == ColumnType::Vector)))
        values.clear();
    for (const std::size_t source : column.sourceColumns) {
        if (role == ColumnRole::Vector)
            values.insert(source);
        else
            values.erase(source);
    }
    options.vectorColumn = formatColumnRanges(table, values);
}

} // namespace sparselens
