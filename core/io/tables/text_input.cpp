#include "core/io/tables/text_input.h"

#include "core/io/tables/xlsx.h"

#include <unicode/unistr.h>

#include <algorithm>

namespace sparselens {
namespace {

using namespace std::string_view_literals;

/// Signatures of file types commonly mistaken for data.
constexpr std::pair<std::string_view, const char*> foreignFormats[] = {
    {"\xd0\xcf\x11\xe0", "an old or encrypted Office file; save it as .xlsx or CSV"},
    {"SQLite format 3\0"sv, "an SQLite database, such as a Sparselens project"},
    {"%%MatrixMarket", "a Matrix Market file; save it with scipy.sparse.save_npz"},
    {"RDX3\n", "an R data file; save it with write.csv"},
    {"%PDF-", "a PDF document"},
    {"\x89PNG", "a PNG image"},
    {"\xff\xd8\xff", "a JPEG image"},
    {"7z\xbc\xaf", "a 7z archive; unpack it first"},
    {"Rar!\x1a", "a RAR archive; unpack it first"},
    {"version https://git-lfs", "a Git LFS pointer, not the data; fetch them with git lfs pull"},
    {"<!DOCTYPE html", "a web page, perhaps saved by a download that failed"},
    {"<!doctype html", "a web page, perhaps saved by a download that failed"},
    {"<?xml ", "an XML document"},
};

void requireText(InputStream& stream) {
    const std::string_view head = stream.peek(1024);
    for (const auto& [signature, description] : foreignFormats) {
        if (head.starts_with(signature))
            throw Error(stream.getName(), std::string("it is ") + description);
    }
    if (head.find('\0') != head.npos)
        throw Error(stream.getName(), "it is neither text nor a binary format that can be read here");
}

InputStream withLineFeeds(InputStream stream) {
    const auto inner = std::make_shared<InputStream>(std::move(stream));
    const auto source = [inner](std::span<char> out) {
        const std::size_t count = inner->read(out);
        std::ranges::replace(out.first(count), '\r', '\n');
        return count;
    };
    return {inner->getName(), source, inner->getRemainingBytes(), [inner] { return inner->getFraction(); }};
}

} // namespace

InputStream toText(OpenedInput input, const TaskContext& task) {
    InputStream& stream = input.stream;
    if (input.isWorkbook())
        return InputStream::fromBytes(stream.getName(), convertSheetToCsv(*input.package, input.member, task));
    if (input.package)
        throw Error(stream.getName(), "it holds arrays, not text");
    if (!input.member.empty())
        throw Error(stream.getName(), "it holds nothing named " + quote(input.member));

    if (const std::string_view mark = stream.peek(2); mark == "\xff\xfe" || mark == "\xfe\xff") {
        const std::string wide = stream.readLines(task);
        std::string text;
        icu::UnicodeString(wide.data(), std::int32_t(wide.size()), "UTF-16").toUTF8String(text);
        stream = InputStream::fromBytes(stream.getName(), std::move(text));
    }
    if (stream.peek(3) == "\xef\xbb\xbf")
        stream.skip(3);
    requireText(stream);
    // Excel's "CSV (Macintosh)" ends lines with a carriage return alone.
    const std::string_view head = stream.peek(64 << 10);
    if (head.find('\n') == head.npos && head.find('\r') != head.npos)
        return withLineFeeds(std::move(stream));
    return std::move(stream);
}

std::string readText(const std::filesystem::path& path, const TaskContext& task) {
    return toText(openInput(path, {}, task), task).readLines(task);
}

} // namespace sparselens
