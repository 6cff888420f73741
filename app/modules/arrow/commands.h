#pragma once

#include "core/io/tables/arrow_protocol.h"

#include <filesystem>
#include <functional>
#include <stdexcept>

namespace sparselens {

using StandardChannel = ArrowChannel<std::function<void(std::span<char>)>>;

/// An error in one file of a directory.
struct ShardError : std::runtime_error {
    ShardError(std::string shardName, const std::string& cause)
        : std::runtime_error(cause), shard(std::move(shardName)) {}
    std::string shard;
};

/// Sends the rows of the files as one table. `directory` contains them if they are shards, and is empty otherwise.
void sendFiles(const std::filesystem::path& directory, const std::vector<std::filesystem::path>& files,
               StandardChannel& output);

/// Receives a table and writes it as Parquet.
void receiveParquet(const std::filesystem::path& file, StandardChannel& input);

} // namespace sparselens
