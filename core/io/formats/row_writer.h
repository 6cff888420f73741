#pragma once

#include "core/io/formats/vector_format.h"

namespace sparselens {

using RowFormatter = std::function<void(std::size_t row, std::span<const float> values, std::string& out)>;

/// Formats blocks of rows in parallel, and writes them in order.
void writeRows(const WriteJob& job, const RowFormatter& format);
/// Writes each word and its values, separated by spaces.
void writeSpaceSeparatedRows(const WriteJob& job);

/// The heading of the labels in a table that also has the metadata columns.
std::string getLabelHeading(const RowInfo& rows);

/// Appends the shortest round-trip representation of each value, then a newline.
void appendValues(std::span<const float> values, char separator, std::string& out);

} // namespace sparselens
