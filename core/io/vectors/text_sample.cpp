#include "core/io/vectors/text_sample.h"

#include "core/io/tables/list_cell.h"
#include "core/io/tables/number.h"

#include <algorithm>

namespace sparselens {
namespace {

constexpr std::size_t sampledRecords = 64;

std::size_t countNumbers(const TextSample& sample) {
    std::size_t count = 0;
    for (const SampleRecord& record : sample.records)
        count +=
            record.fields.size() > 1 || record.fields.front().ends_with('"') || record.fields.front().ends_with(']')
                ? record.numbers
                : 0;
    return count;
}

TextSample findBestSample(std::string_view text, std::size_t skipLines) {
    // Tabs also count as spaces, which would split "route 66"; so tabs are preferred even with one number fewer per
    // row.
    TextSample best = sampleText(text, Delimiter::Tab, skipLines);
    std::size_t score = countNumbers(best) >= best.records.size() ? countNumbers(best) + best.records.size() : 0;
    const auto hasRegularWidth = [](const TextSample& sample) {
        const std::size_t width = findModalFieldCount(sample.records);
        return 2 * std::size_t(std::ranges::count(sample.records, width,
                                                  [](const SampleRecord& record) { return record.fields.size(); })) >
               sample.records.size();
    };
    for (const Delimiter other : {Delimiter::Semicolon, Delimiter::Comma, Delimiter::Space}) {
        TextSample sample = sampleText(text, other, skipLines);
        const std::size_t numbers = countNumbers(sample);
        // In "a, 1, 2" the comma is the delimiter, and in "a 1,5" it is not. Spaces inside the texts and lists of a
        // regular table are no delimiter.
        const bool isSpace = other == Delimiter::Space;
        const bool isInsideCells = isSpace && score > 0 && hasRegularWidth(best) &&
                                   (!hasRegularWidth(sample) || best.records.back().fields.back().ends_with('"'));
        const bool hasDecimalCommas = isSpace && best.delimiter == Delimiter::Comma && numbers == score &&
                                      !sample.records.back().fields.front().ends_with(',');
        if (numbers > 0 && !isInsideCells && (numbers > score || hasDecimalCommas)) {
            score = numbers;
            best = std::move(sample);
        }
    }
    return score > 0 ? best : sampleText(text, Delimiter::Space, skipLines);
}

} // namespace

TextSample sampleText(std::string_view text, Delimiter delimiter, std::size_t skipLines) {
    if (delimiter == Delimiter::Detect)
        return findBestSample(text, skipLines);
    TextSample sample{delimiter, {}};
    std::string_view rest = text;
    std::size_t line = 1;
    for (; line <= skipLines && !rest.empty(); ++line)
        takeLine(rest);
    while (!rest.empty() && sample.records.size() < sampledRecords) {
        SampleRecord record{line, text.size() - rest.size(), {}};
        line += takeRecord(rest, delimiter, record.fields, true);
        for (const std::string_view field : record.fields) {
            // A whole line is no list, unless it has brackets.
            const bool isWholeLine = record.fields.size() == 1 && !field.ends_with('"') && !field.ends_with(']');
            record.numbers += isWholeLine ? std::size_t(isNumber(field)) : countFieldNumbers(field);
        }
        if (!record.fields.empty())
            sample.records.push_back(std::move(record));
    }
    sample.end = text.size() - rest.size();
    return sample;
}

std::size_t findModalFieldCount(SampleRecords records) {
    std::size_t defaultValue = 0;
    std::ptrdiff_t maximum = 0;
    for (const SampleRecord& record : records) {
        const auto count = std::ranges::count_if(records, [&](const SampleRecord& other) {
            return other.numbers > 0 && other.fields.size() == record.fields.size();
        });
        if (count > maximum) {
            maximum = count;
            defaultValue = record.fields.size();
        }
    }
    return defaultValue;
}

std::size_t findModalSpacedFieldCount(SampleRecords records) {
    std::vector<SampleRecord> cut(records.begin(), records.end());
    for (SampleRecord& row : cut) {
        const auto values = std::find_if(row.fields.begin() + 1, row.fields.end(), isNumber);
        if (values != row.fields.end() && !isNumber(row.fields.front()))
            row.fields.erase(row.fields.begin() + 1, values);
    }
    return findModalFieldCount(cut);
}

bool isTextColumn(SampleRecords records, std::size_t column) {
    const auto numbers = std::ranges::count_if(
        records, [&](const SampleRecord& row) { return countFieldNumbers(row.getField(column)) > 0; });
    return 2 * std::size_t(numbers) < records.size();
}

std::size_t countFieldNumbers(std::string_view field) {
    const std::string_view text = isQuoted(field) ? field.substr(1, field.size() - 2) : field;
    return isNumber(field) || isGroupedInteger(text.substr(0, text.find('.')), ',') ? 1 : countListValues(text);
}

bool isFractional(std::string_view field) {
    return field.find_first_of(".,eE") != field.npos && isNumber(field);
}

} // namespace sparselens
