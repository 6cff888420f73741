#include "core/io/vectors/word_list.h"

#include "core/base/text.h"
#include "core/io/arrays/array_file.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/json_table.h"
#include "core/io/tables/number.h"
#include "core/io/tables/table.h"
#include "core/io/tables/text_input.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace sparselens {
namespace {

bool isExpected(const WordListOptions& options, std::size_t count) {
    return std::ranges::count(options.expected, count) > 0;
}

RowTable makeListFromArray(ArrayFile& file, const std::string& requested) {
    std::vector<Member> lists;
    for (const ArrayInfo& array : file.getArrays()) {
        if (array.kind == ArrayInfo::Strings)
            lists.push_back(array.getMember());
    }
    if (lists.empty())
        throw Error(file.getName(), "it holds no list of words");
    return {file.getName(), {getLexicon(file.readStrings(lists[chooseMember(file.getName(), lists, requested)].name))}};
}

/// A list of words, a vocab.json or a tokenizer.json.
std::optional<Lexicon> parseJsonLexicon(const std::string& name, const std::string& text) {
    if (!text.starts_with('[') && !text.starts_with('{'))
        return std::nullopt;
    const auto document = nlohmann::json::parse(text, nullptr, false);
    if (document.is_discarded())
        return std::nullopt;
    try {
        const nlohmann::json::json_pointer inTokenizer("/model/vocab");
        const auto& list = document.is_object() && document.contains(inTokenizer) ? document[inTokenizer] : document;
        if (list.empty() || list.front().is_structured())
            return std::nullopt; // A table.
        if (list.is_array())
            return getLexicon(list.get<std::vector<std::string>>());
        std::vector<std::string> words(list.size());
        for (const auto& [word, row] : list.items()) {
            if (!row.is_number_unsigned() || row >= words.size() || !words[row.get<std::size_t>()].empty())
                throw Error(name, quote(word), "the rows should be numbered from 0, each once");
            words[row.get<std::size_t>()] = word;
        }
        return getLexicon(words);
    } catch (const nlohmann::json::exception&) {
        throw Error(name, "it should be a JSON list of words, or an object from word to row");
    }
}

/// Set if nearly all of the first lines have several columns.
std::optional<Delimiter> listDelimiter(std::string_view text, bool isCsv) {
    for (const Delimiter delimiter : {Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma, Delimiter::Space}) {
        std::size_t lines = 0;
        std::size_t split = 0;
        Fields fields;
        for (std::string_view rest = text; !rest.empty() && lines < 100;) {
            std::string_view line = takeLine(rest);
            // A quoted cell can span lines only under a header.
            if (lines > 0 && lines == split && (isCsv || delimiter == Delimiter::Tab))
                rest = text.substr(line.data() - text.data());
            takeRecord(rest.data() == line.data() ? rest : line, delimiter, fields, true);
            lines += !fields.empty();
            // Labels may hold spaces, so only a vocabulary with counts is split at them.
            split += delimiter == Delimiter::Space ? fields.size() == 2 && parseCount(fields[1]) : fields.size() > 1;
        }
        if (split > 0 && 10 * split >= 9 * lines)
            return delimiter;
    }
    return std::nullopt;
}

/// "cat 12" is a word and its count only in a list that is sorted by count; "image 12" is one label.
bool hasDescendingCounts(const Table& table) {
    const auto count = [](const TableRow& row) { return parseCount(row.getCell(1)).value_or(0); };
    return table.rows.size() > 1 && std::ranges::is_sorted(table.rows, std::greater(), count);
}

RowTable makeListFromSource(TableSource& source, const std::filesystem::path& path, const WordListOptions& options) {
    return readRowTable(source, {options.column, options.pictureColumn, true, path.parent_path()});
}

RowTable makeListFromTable(Table table, const std::filesystem::path& path, const WordListOptions& options) {
    if (table.rows.empty())
        return {table.name, {}};
    const std::vector<std::string>& first = table.rows.front().cells;
    const bool isRequestedByHeading = !options.column.empty() && !parseCount(options.column);
    // pandas leaves the heading of its index empty.
    const bool hasHeader =
        isRequestedByHeading || (first.size() > 1 && (first[0].empty() || std::ranges::none_of(first, isNumber)));
    const bool isVocabulary = table.delimiter == Delimiter::Space;
    RowTable list = makeListFromSource(*makeTableSource(std::move(table), hasHeader), path, options);
    if (isVocabulary && list.rows.columns.size() == 1)
        list.rows.columns.front().setName("count");
    return list;
}

/// Whether each line is one label, although the lines have commas, semicolons or counts.
bool hasOneLabelPerLine(const std::filesystem::path& path, std::string_view text, const WordListOptions& options) {
    if (text.contains('\t') || !options.column.empty())
        return false;
    const std::string name = path.filename().string();
    if (name.ends_with(".words.txt") || name.ends_with(".metadata.tsv"))
        return isExpected(options, std::ranges::count(text, '\n'));
    // Prose has a space after its commas, and CSV has none.
    const std::string_view head = text.substr(0, 1 << 16);
    const auto countBefore = [&](auto isNext) {
        return std::ranges::count_if(head | std::views::adjacent<2>, [&](auto pair) {
            return (std::get<0>(pair) == ',' || std::get<0>(pair) == ';') && isNext(std::get<1>(pair));
        });
    };
    const auto lineCount = std::size_t(std::ranges::count(text, '\n')) + (text.ends_with('\n') ? 0 : 1);
    return !name.contains(".csv") && (options.expected.empty() || isExpected(options, lineCount)) &&
           countBefore([](char next) { return next == ' '; }) > countBefore([](char next) { return next != ' '; });
}

Lexicon parseListLexicon(std::string_view text, const WordListOptions& options) {
    Fields lines;
    lines.reserve(std::ranges::count(text, '\n') + 1);
    while (!text.empty())
        lines.push_back(trimSpaces(takeLine(text)));
    const auto isEmpty = [](std::string_view line) { return line.empty(); };
    const std::size_t filled = lines.size() - std::ranges::count_if(lines, isEmpty);
    // Blank lines are ignored, unless the count shows that they represent unlabelled rows.
    while (!lines.empty() && lines.back().empty())
        lines.pop_back();
    if (isExpected(options, filled) || !isExpected(options, lines.size()))
        std::erase_if(lines, isEmpty);
    const bool allQuoted = std::ranges::all_of(lines, isQuoted);
    Lexicon words;
    words.reserve(lines.size());
    for (const std::string_view line : lines)
        allQuoted ? words.append(unquoteField(line)) : words.append(line);
    return words;
}

} // namespace

RowTable readWordList(const std::filesystem::path& path, const WordListOptions& options, const TaskContext& task) {
    OpenedInput input = openTableInput(path, options.member, task);
    if (const auto source = openArrowTable(input, task))
        return makeListFromSource(*source, path, options);
    if (const auto arrays = openArrays(input, task))
        return makeListFromArray(*arrays, input.member);
    const bool isSheet = input.isWorkbook();
    InputStream stream = toText(std::move(input), task);
    const std::string& name = stream.getName();
    const std::string text = stream.readLines(task);
    if (auto words = parseJsonLexicon(name, text))
        return {name, {std::move(*words)}};
    if (OpenedInput json{InputStream::fromMemoryView(name, text, nullptr)}; !name.ends_with(".txt") && isJson(json))
        return makeListFromSource(*openJsonTable(json, task), path, options);

    const auto delimiter = isSheet                                   ? Delimiter::Comma
                           : hasOneLabelPerLine(path, text, options) ? std::nullopt
                                                                     : listDelimiter(text, path.extension() == ".csv");
    if (delimiter || !options.column.empty()) {
        TableOptions tableOptions{{},
                                  delimiter.value_or(path.extension() == ".csv" ? Delimiter::Comma : Delimiter::Tab),
                                  NoBreakSpaces::Kept};
        Table table = parseTable(name, text, tableOptions, task);
        // The Projector's files have stray quotes, and pandas quotes line breaks. The count shows which this is.
        if (table.delimiter == Delimiter::Tab && text.contains('"') && !options.expected.empty() &&
            !isExpected(options, table.rows.size() - 1)) {
            tableOptions.hasMultilineTabs = true;
            table = parseTable(name, text, tableOptions, task);
        }
        if (delimiter != Delimiter::Space || !options.column.empty() || hasDescendingCounts(table))
            return makeListFromTable(std::move(table), path, options);
    }
    return {name, {parseListLexicon(text, options)}};
}

Lexicon parseLineLexicon(std::string_view text) {
    Lexicon words;
    words.reserve(std::ranges::count(text, '\n'));
    while (!text.empty())
        words.append(takeLine(text));
    return words;
}

std::string toLines(const Lexicon& words) {
    std::string text;
    for (std::size_t row = 0; row < words.size(); ++row) {
        const std::size_t start = text.size();
        text += words[row];
        // A line break inside a word would shift every later label.
        std::replace_if(
            text.data() + start, text.data() + text.size(), [](char byte) { return byte == '\n' || byte == '\r'; },
            ' ');
        text += '\n';
    }
    return text;
}

Lexicon getLexicon(std::span<const std::string> words) {
    Lexicon lexicon;
    lexicon.reserve(words.size());
    for (const std::string& word : words)
        lexicon.append(word);
    return lexicon;
}

} // namespace sparselens
