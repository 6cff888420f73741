#pragma once

#include "core/base/task_context.h"
#include "core/data/annotations.h"

#include <filesystem>
#include <span>

namespace sparselens {

// `topWords` has each dimension's first five, e.g. "dog, cat, …". They tie the file to its model.

inline constexpr std::size_t annotatedTopWords = 5;

/// A row for every dimension, under the headings dimension, label, tags, note and top_words.
std::string formatAnnotationsCsv(const Annotations& annotations, std::span<const std::string> topWords);

/// Throws OutputConflict if `path` is an annotation table with a cell that `replacement`, an formatAnnotationsCsv(),
/// lacks.
void checkAnnotationsPreserved(const std::filesystem::path& path, const std::string& replacement);

/// Throws OutputConflict if `path` is an annotation table with any entry. Figure data with a `label` column is not one.
void checkNoAnnotations(const std::filesystem::path& path);

/// Reads such a table, of which only `dimension` and one column of text are needed, or else one label on each line for
/// all dimensions. Throws Error if its top words are those of another model.
Annotations readAnnotations(const std::filesystem::path& path, std::span<const std::string> topWords,
                            const TaskContext& task = {});

} // namespace sparselens
