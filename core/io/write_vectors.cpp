#include "core/io/write_vectors.h"

#include "core/base/text.h"
#include "core/io/bytes/input_stream.h"
#include "core/io/limits.h"
#include "core/io/metadata/metadata_lines.h"
#include "core/io/sidecar_files.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"
#include "core/io/vectors/word_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace sparselens {
namespace {

/// Whether the word round-trips with its spaces.
bool canHoldSpaces(std::string_view word, SpaceSupport support) {
    if (support == SpaceSupport::None || word != trimSpaces(word))
        return false;
    if (support == SpaceSupport::All)
        return true;
    Fields parts;
    std::string_view rest = word;
    takeRecord(rest, Delimiter::Space, parts);
    return !parts.empty() && std::none_of(parts.begin() + 1, parts.end(), isNumber);
}

/// Whether every format can store each word unchanged.
bool areAllPlain(const Lexicon& words) {
    for (std::size_t row = 0; row < words.size(); ++row) {
        if (words[row].empty() || std::ranges::any_of(words[row], [](unsigned char byte) { return byte <= ' '; }))
            return false;
    }
    return true;
}

/// The words, with "_" for the white space that the format cannot hold.
Lexicon makeWritableWords(const Lexicon& words, const VectorFormat& format, bool isKeyed,
                          std::vector<Warning>& warnings) {
    if (!format.spaceSupport || (!words.hasRepeats() && areAllPlain(words)))
        return words;
    Lexicon written;
    written.reserve(words.size());
    Lexicon changed;
    for (std::size_t row = 0; row < words.size(); ++row) {
        std::string word(words[row]);
        const bool keepsSpaces = word.find(' ') == word.npos || canHoldSpaces(word, *format.spaceSupport);
        std::ranges::replace_if(
            word, [&](char byte) { return byte == ' ' ? !keepsSpaces : isBlank(byte) || byte == '\n' || byte == 0; },
            '_');
        written.append(word.empty() ? "_" : word);
        if (written[row] != words[row])
            changed.append(words[row]);
    }
    if (changed.size() > 0) {
        warnings.push_back({{},
                            fmt::format("this format cannot hold the white space in {}, such as {}; it is written as _",
                                        formatCount(changed.size(), "word"), changed.formatSample())});
    }
    if (written.hasRepeats() && isKeyed)
        warnings.push_back({{}, "some words have several rows, of which readers keep one; pool them first"});
    return written;
}

/// Empty for a format that holds its words.
std::filesystem::path getWordListPath(std::filesystem::path path, const VectorFormat& format) {
    return getLabelSidecarPath(path.replace_extension(format.extension));
}

/// Refuses to change a sidecar of another matrix: x.npy, x.npz and their gzip files all read x.words.txt.
void checkSidecarReplaceable(const std::filesystem::path& path, const std::filesystem::path& sidecar,
                             const OutputGuard& guard) {
    if (!std::filesystem::exists(sidecar))
        return;
    for (const char* extension : {".npy", ".npz", ".tsv", ".npy.gz", ".npz.gz", ".tsv.gz"}) {
        const std::filesystem::path matrix = std::filesystem::path(path).replace_extension(extension);
        if (matrix != path && (getLabelSidecarPath(matrix) == sidecar || getMetadataSidecarPath(matrix) == sidecar) &&
            std::filesystem::exists(matrix))
            throw OutputConflict(sidecar,
                                 "it names the rows of " + matrix.string() +
                                     " (delete that file if it is obsolete), and the new rows have other words");
    }
    guard.checkReplaceable(sidecar);
}

/// Adds the file to the set, or removes that of earlier vectors. Returns whether there is one.
bool addMetadataSidecar(OutputSet& files, const std::filesystem::path& path, const std::filesystem::path& sidecar,
                        const RowInfo& rows, const OutputGuard& guard) {
    std::string lines;
    if (needsMetadataLines(rows))
        writeMetadataLines(rows, [&](std::string_view text) { lines += text; });
    if (!hasContents(sidecar, lines)) {
        checkSidecarReplaceable(path, sidecar, guard);
        if (std::filesystem::exists(sidecar) && !std::filesystem::exists(path))
            throw OutputConflict(sidecar, "it would be read as the metadata of " + path.string());
    }
    if (lines.empty())
        files.remove(sidecar.filename());
    else
        files.add(sidecar.filename(), lines);
    return !lines.empty();
}

} // namespace

void reserveVectorsOutput(OutputGuard& guard, const std::filesystem::path& path, const VectorFormat& format) {
    guard.reserveFile(path);
    // Word lists are written with one column, so a second one is the user's.
    const std::filesystem::path wordList = getWordListPath(path, format);
    std::string head(maxWordBytes, 0);
    if (std::filesystem::is_regular_file(wordList))
        std::ifstream(wordList).read(head.data(), std::streamsize(head.size()));
    if (head.contains('\t'))
        throw OutputConflict(wordList,
                             "it has several columns, which the word list of " + path.string() + " would replace");
}

WrittenVectors writeVectors(const std::filesystem::path& path, const Embedding& vectors, const VectorFormat& format,
                            const TaskContext& task, const OutputGuard& guard) {
    WrittenVectors result{{path}, {}};
    const std::filesystem::path wordList = getWordListPath(path, format);
    std::optional<OutputSet> fileSet;
    std::optional<OutputFile> singleFile;
    OutputFile& file =
        wordList.empty() ? singleFile.emplace(path) : fileSet.emplace(path.parent_path()).add(path.filename());
    const Lexicon words = makeWritableWords(vectors.words(), format, wordList.empty(), result.warnings);
    if (fileSet) {
        const std::string lines = toLines(words);
        if (!hasContents(wordList, lines))
            checkSidecarReplaceable(path, wordList, guard);
        fileSet->add(result.files.emplace_back(wordList).filename(), lines);
        const std::filesystem::path sidecar =
            getMetadataSidecarPath(std::filesystem::path(path).replace_extension(format.extension));
        if (addMetadataSidecar(*fileSet, path, sidecar, *vectors.getRowInfo(), guard)) {
            result.files.push_back(sidecar);
            result.warnings.clear(); // It has the labels unchanged.
        }
    } else if (!format.holdsMetadata && !vectors.getRowInfo()->columns.empty()) {
        result.warnings.push_back({{}, "this format cannot hold the metadata columns; .parquet, .csv and .npy can"});
    }
    format.write({file, vectors, words, task, result.warnings});
    task.throwIfCancelled();
    fileSet ? fileSet->commit() : file.commit();
    return result;
}

} // namespace sparselens
