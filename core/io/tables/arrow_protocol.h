#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

// The messages between this program and sparselens-arrow, the helper that links Apache Arrow. Arrow's libraries need
// another OpenSSL than Qt and HDF5 load, so they cannot share a process. This header has no other dependencies.
//
// A table is a Schema message, any number of Batch messages, and End. Failure, with a file and a cause, ends it early.

enum class ArrowMessage : std::uint64_t { Schema, Batch, End, Failure };

enum class ArrowFieldType : std::uint64_t { Text, Category, Number, List, Binary };

struct ArrowField {
    std::string name;
    ArrowFieldType type = ArrowFieldType::Text;
};

struct ArrowSchema {
    std::uint64_t rowCount = 0; ///< 0 if it is unknown.
    std::vector<ArrowField> fields;
};

/// One column of a batch. Exactly one of `bytes`, `floats` and `doubles` holds its values. Null is empty, or NaN.
struct ArrowColumn {
    std::vector<std::uint64_t> offsets; ///< Into `bytes` or, for a List, `floats`. Empty for plain numbers.
    std::string bytes;
    std::vector<float> floats;
    std::vector<double> doubles;

    [[nodiscard]] std::string_view getText(std::size_t row) const {
        return std::string_view(bytes).substr(offsets[row], offsets[row + 1] - offsets[row]);
    }
    void appendText(std::string_view text) {
        if (offsets.empty())
            offsets.push_back(0);
        offsets.push_back(bytes.append(text).size());
    }
};

struct ArrowBatch {
    std::uint64_t rowCount = 0;
    std::vector<ArrowColumn> columns;
};

/// Reads or writes messages. `Transfer` takes a span of bytes, which it fills or sends, and throws on failure. Reading
/// and writing share each layout, because a writer's sizes are already the ones that it sends.
template <class Transfer>
class ArrowChannel {
public:
    explicit ArrowChannel(Transfer transfer) : transfer_(std::move(transfer)) {}

    template <class T>
        requires std::is_scalar_v<T>
    void transfer(T& value) {
        transfer_({reinterpret_cast<char*>(&value), sizeof value});
    }

    template <class Container>
        requires requires(Container items) { items.resize(0); }
    void transfer(Container& items) {
        std::uint64_t count = items.size();
        transfer(count);
        items.resize(count);
        if constexpr (std::is_scalar_v<typename Container::value_type>) {
            transfer_({reinterpret_cast<char*>(items.data()), count * sizeof items[0]});
        } else {
            for (auto& item : items)
                transfer(item);
        }
    }

    void transfer(ArrowField& field) {
        transfer(field.name);
        transfer(field.type);
    }
    void transfer(ArrowSchema& schema) {
        transfer(schema.rowCount);
        transfer(schema.fields);
    }
    void transfer(ArrowColumn& column) {
        transfer(column.offsets);
        transfer(column.bytes);
        transfer(column.floats);
        transfer(column.doubles);
    }
    void transfer(ArrowBatch& batch) {
        transfer(batch.rowCount);
        transfer(batch.columns);
    }

    template <class... Parts>
    void send(ArrowMessage message, Parts&&... parts) {
        transfer(message);
        (transfer(parts), ...);
    }

private:
    Transfer transfer_;
};

} // namespace sparselens
