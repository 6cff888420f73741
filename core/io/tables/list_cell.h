#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

// A list cell holds a whole vector: "[0.1, 0.2]", NumPy's "[0.1 0.2]" or "array([0.1, 0.2], dtype=float32)", PyTorch's
// "tensor([0.1, 0.2])", PostgreSQL's "{0.1,0.2}", R's "c(0.1, 0.2)", or numbers between commas or spaces.

/// Appends the cell's values, and returns the error message if it is not such a list. `cell` must be followed by
/// floatParserPadding readable bytes.
std::optional<std::string> parseListCell(std::string_view cell, std::vector<float>& values);

/// The number of values if the cell is such a list, even one that was printed with "...". Otherwise 0.
std::size_t countListValues(std::string_view cell);

} // namespace sparselens
