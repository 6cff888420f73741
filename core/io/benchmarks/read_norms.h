#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/data/property_norms.h"

#include <filesystem>

namespace sparselens {

struct NormsOptions {
    std::filesystem::path classes = {};   ///< A table or JSON object that gives each property's class.
    std::optional<double> threshold = {}; ///< A property is true at or above this value. Unset: above zero.
    std::string columns = {};             ///< "FIRST:LAST": the columns of a wide table that are properties.
    std::string member = {};              ///< An archive's entry, a workbook's sheet or a matrix.
    // Columns of a long table, by heading or number from 1. The first also applies to a wide one.
    std::string conceptColumn = {};
    std::string propertyColumn = {};
    std::string valueColumn = {};
    std::string classColumn = {};
};

struct LoadedNorms {
    PropertyNorms norms;
    std::vector<std::string> detectedProperties; ///< Detected format properties.
    std::vector<Warning> warnings;
};

/// Reads a long table (a row for each concept and property), a wide one (a column for each property), a JSON list
/// of [concept, property], or a matrix with two lists of names in an .npz, MATLAB or HDF5 file.
LoadedNorms readNorms(const std::filesystem::path& path, const NormsOptions& options = {},
                      const TaskContext& task = {});

} // namespace sparselens
