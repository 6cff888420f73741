#pragma once

#include "core/data/annotations.h"
#include "core/schema/step.h"

namespace sparselens {

/// Positive, and never reused within a project. 0 means no item.
using ItemId = std::int64_t;

/// A file as it was when a step read it.
struct FileReference {
    std::filesystem::path path; ///< Absolute.
    std::string hash;
    std::string stamp; ///< Size and modification time. While it is unchanged, the file is not hashed again.
};

/// The properties of a result that are available without reading its arrays.
struct ResultMetadata {
    std::string key;            ///< Hash of the kind, version, settings, input keys and file contents.
    std::size_t words = 0;      ///< 0 for a result without vectors.
    std::size_t dimensions = 0; ///< Likewise.
    bool sparse = false;
    std::string contentHash;      ///< computeHash() of its vectors.
    std::vector<ModelView> views; ///< Empty unless it is a model. Without the normalisers' means.
    bool embedded = true;         ///< False for large vectors, which are read from their file again.
    double seconds = 0;           ///< The step's run time.
    std::string release;          ///< The Sparselens version that ran it.
    Json report;
    std::vector<Warning> warnings;
};

/// A step in a project, with the user's annotations.
struct Item {
    ItemId id = 0;
    std::string name;
    Step step;
    std::vector<ItemId> inputs;
    std::vector<FileReference> files;
    std::int64_t created = 0; ///< Unix time.
    std::string note;
    std::map<std::size_t, std::string> labels; ///< By dimension, from 0.
    Annotations annotations;                   ///< Those labels again, with the tags and notes.
    std::optional<ResultMetadata> metadata;    ///< Unset until the step has finished.
    std::string damage; ///< The error if the stored item fails a checksum. It then has no metadata.

    [[nodiscard]] bool hasVectors() const { return metadata && metadata->words > 0; }
    [[nodiscard]] bool isSparse() const { return hasVectors() && metadata->sparse; }
    [[nodiscard]] bool isModel() const { return metadata && !metadata->views.empty(); }
};

/// A snapshot of a project's items. Inputs precede the items derived from them.
using Catalogue = std::map<ItemId, Item>;

} // namespace sparselens
