#include "core/io/arrays/formats.h"
#include "core/io/arrays/hdf5_handle.h"
#include "core/io/limits.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <fmt/format.h>
#include <map>
#include <utility>

namespace sparselens {
namespace {

class Hdf5File final : public ArrayFile {
public:
    Hdf5File(const std::string& name, LocalFile path)
        : ArrayFile(name, "hdf5"), path_(std::move(path)),
          file_(H5Fopen(path_->string().c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)) {
        // Only hard links are followed, so nothing outside the file is opened.
        using Objects = std::vector<std::pair<std::string, bool>>;
        Objects objects;
        const auto note = [](hid_t, const char* object, const H5O_info_t* info, void* list) -> herr_t {
            static_cast<Objects*>(list)->emplace_back(object, info->type == H5O_TYPE_DATASET);
            return static_cast<Objects*>(list)->size() > maxMembers ? -1 : 0;
        };
        if (H5Ovisit(file_, H5_INDEX_NAME, H5_ITER_INC, note, &objects) < 0)
            throw Error(name, "the HDF5 file is damaged, cut short, locked by a writer or holds too many objects");
        std::vector<std::string> composites;
        for (const auto& [object, isDataset] : objects) {
            const bool isPart = std::ranges::any_of(
                composites, [&](const std::string& group) { return object.starts_with(group + '/'); });
            if (isPart)
                continue;
            if (isDataset)
                list(object, {});
            else if (listComposite(object))
                composites.push_back(object);
            for (const std::string& attribute : getAttributes(object))
                list(object, attribute);
        }
    }

private:
    [[nodiscard]] std::vector<std::string> getAttributes(const std::string& object) const {
        std::vector<std::string> names;
        const auto note = [](hid_t, const char* attribute, const H5A_info_t*, void* list) -> herr_t {
            static_cast<std::vector<std::string>*>(list)->emplace_back(attribute);
            return 0;
        };
        H5Aiterate_by_name(file_, object.c_str(), H5_INDEX_NAME, H5_ITER_INC, nullptr, note, &names, H5P_DEFAULT);
        return names;
    }

    [[nodiscard]] bool hasMember(const std::string& group, const char* member) const {
        return H5Lexists(file_, (group + '/' + member).c_str(), H5P_DEFAULT) > 0;
    }

    /// Lists a group that is one array, as AnnData stores sparse matrices, categories and values that can be missing.
    bool listComposite(const std::string& group) {
        if (H5Aexists_by_name(file_, group.c_str(), "encoding-type", H5P_DEFAULT) <= 0)
            return false;
        const std::vector<std::string> encoding =
            readItemStrings(Hdf5Item(file_, group, "encoding-type"), Error(getName(), quote(group), "it is damaged"));
        if (encoding == std::vector<std::string>{"csr_matrix"} || encoding == std::vector<std::string>{"csc_matrix"}) {
            std::array<std::uint64_t, 2> shape{};
            const Hdf5Item extents(file_, group, "shape");
            if (countElements(extents.getShape()) != 2 || !extents.read(H5T_NATIVE_UINT64, shape.data()))
                return false;
            add({ArrayInfo::Sparse, group, {shape[0], shape[1]}});
        } else if (const bool isCategorical = hasMember(group, "codes");
                   isCategorical || (hasMember(group, "values") && hasMember(group, "mask"))) {
            add({ArrayInfo::Strings,
                 group,
                 {countElements(Hdf5Item(file_, group + (isCategorical ? "/codes" : "/mask"), {}).getShape())}});
        } else {
            return false;
        }
        encodings_[positions_.size()] = encoding.empty() ? "" : encoding.front();
        positions_.emplace_back(group, "");
        return true;
    }

    /// HDF5 reads the part of a virtual dataset whose file is missing as its fill value.
    [[nodiscard]] std::string findMissingSource(const Hdf5Item& item) const {
        const Hdf5Handle properties(H5Dget_create_plist(item.id));
        std::size_t count = 0;
        if (H5Pget_layout(properties) == H5D_VIRTUAL)
            H5Pget_virtual_count(properties, &count);
        for (std::size_t i = 0; i < count; ++i) {
            std::string source(PATH_MAX, 0);
            H5Pget_virtual_filename(properties, i, source.data(), source.size());
            source.resize(std::strlen(source.c_str()));
            const std::filesystem::path file(source);
            std::error_code ignored;
            if (source != "." &&
                std::ranges::none_of(
                    std::array{path_->parent_path() / file, path_->parent_path() / file.filename(), file},
                    [&](const auto& candidate) { return std::filesystem::exists(candidate, ignored); }))
                return source;
        }
        return {};
    }

    void list(const std::string& object, const std::string& attribute) {
        const Hdf5Item item(file_, object, attribute);
        const H5T_class_t kind = H5Tget_class(item.type);
        if (H5Sget_simple_extent_npoints(item.space) <= 0 ||
            (kind != H5T_STRING && kind != H5T_FLOAT && kind != H5T_INTEGER && kind != H5T_ENUM))
            return;
        const std::string array = !item.isAttribute ? object : (object == "." ? "@" : object + "/@") + attribute;
        if (!item.isAttribute && H5Pget_external_count(Hdf5Handle(H5Dget_create_plist(item.id))) > 0)
            return declineArray(array, "its values are kept in other files");
        if (const std::string source = item.isAttribute ? "" : findMissingSource(item); !source.empty())
            return declineArray(array, "some of its values are in " + quote(source) + ", which is missing");
        if (kind == H5T_STRING)
            add({ArrayInfo::Strings, array, {countElements(item.getShape())}});
        else
            add({ArrayInfo::Numbers, array, item.getShape()});
        positions_.emplace_back(object, attribute);
    }

    [[nodiscard]] Error makeReadError(std::size_t index) const {
        return {getName(), quote(getArrays()[index].name),
                "it is damaged, too large, or packed with a filter other than gzip"};
    }

    /// A header can declare any shape without storing a value, so sizes far beyond plausible compression ratios are
    /// rejected.
    void requireStored(std::size_t bytes, const Error& failure) const {
        if (bytes > (64 << 20) + 2000 * std::filesystem::file_size(*path_))
            throw Error(failure);
    }

    RawArray readRawAt(std::size_t index) override {
        return readItem(positions_[index].first, positions_[index].second, makeReadError(index));
    }

    /// Integers and Booleans are read as int64.
    [[nodiscard]] RawArray readItem(const std::string& object, const std::string& attribute,
                                    const Error& failure) const {
        const auto lock = lockHdf5();
        const auto item = std::make_shared<const Hdf5Item>(file_, object, attribute);
        const Shape shape = item->getShape();
        const bool isFloat = H5Tget_class(item->type) == H5T_FLOAT;
        const bool isSingle = isFloat && H5Tget_size(item->type) <= 4;
        const ElementType type{isFloat ? ElementType::Float : ElementType::Signed, isSingle ? 4U : 8U};
        const hid_t as = isSingle ? H5T_NATIVE_FLOAT : isFloat ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64;
        const std::size_t bytes = countElements({countElements(shape), type.size});
        requireStored(bytes, failure);
        if (item->isAttribute || shape.empty() || bytes == 0) {
            std::string values(bytes, 0);
            if (!item->read(as, values.data()))
                throw Error(failure);
            return {InputStream::fromBytes(getName(), std::move(values)), type, shape};
        }
        return {{getName(), getRowBlockSource(item, as, bytes / shape[0], failure), bytes}, type, shape};
    }

    SparseMatrix readSparseAt(std::size_t index) override {
        const auto readPart = [&](const char* part) {
            return readItem(positions_[index].first + '/' + part, {}, makeReadError(index));
        };
        const std::vector<std::int64_t> offsets = readPart("indptr").readAll<std::int64_t>();
        return buildSparseFromCompressed(getName(), getArrays()[index].shape, encodings_[index] == "csc_matrix",
                                         {0,
                                          {offsets.begin(), offsets.end()},
                                          readPart("indices").readAll<std::uint32_t>(),
                                          readPart("data").readAll<float>()});
    }

    /// Reads batches of rows in whole chunks, so that no chunk is decompressed twice.
    [[nodiscard]] InputStream::Source getRowBlockSource(const std::shared_ptr<const Hdf5Item>& item, hid_t as,
                                                        std::size_t rowBytes, const Error& failure) const {
        const Shape shape = item->getShape();
        std::vector<hsize_t> count(shape.size(), 1);
        H5Pget_chunk(Hdf5Handle(H5Dget_create_plist(item->id)), int(count.size()), count.data());
        const hsize_t chunkRows = std::max<hsize_t>(count[0], 1);
        const hsize_t rowBlockSize = chunkRows * (1 + (4 << 20) / rowBytes / chunkRows);
        count.assign(shape.begin(), shape.end());
        return [=, path = path_, start = std::vector<hsize_t>(shape.size()), rowBlock = std::string(),
                used = std::size_t()](std::span<char> out) mutable {
            if (used == rowBlock.size() && start[0] < shape[0]) {
                const auto lock = lockHdf5();
                count[0] = std::min<hsize_t>(rowBlockSize, shape[0] - start[0]);
                rowBlock.resize(count[0] * rowBytes);
                const Hdf5Handle memory(H5Screate_simple(int(count.size()), count.data(), nullptr));
                H5Sselect_hyperslab(item->space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
                if (H5Dread(item->id, as, memory, item->space, H5P_DEFAULT, rowBlock.data()) < 0)
                    throw Error(failure.what());
                start[0] += count[0];
                used = 0;
            }
            const std::size_t copied = rowBlock.copy(out.data(), out.size(), used);
            used += copied;
            return copied;
        };
    }

    std::vector<std::string> readStringsAt(std::size_t index) override {
        const auto lock = lockHdf5();
        const auto& [object, attribute] = positions_[index];
        const Error failure = makeReadError(index);
        if (!encodings_.contains(index))
            return readItemStrings(Hdf5Item(file_, object, attribute), failure);
        const bool isCategorical = hasMember(object, "codes");
        std::string dataset = object + (isCategorical ? "/categories" : "/values");
        if (isCategorical && hasMember(dataset, "values"))
            dataset += "/values";
        std::vector<std::string> values;
        if (const Hdf5Item item(file_, dataset, {}); H5Tget_class(item.type) == H5T_STRING) {
            values = readItemStrings(item, failure);
        } else {
            for (const double number : readItem(dataset, {}, failure).readAll<double>())
                values.push_back(fmt::to_string(number));
        }
        std::vector<std::string> cells;
        for (const std::int64_t code :
             readItem(object + (isCategorical ? "/codes" : "/mask"), {}, failure).readAll<std::int64_t>()) {
            const std::size_t value = isCategorical ? std::size_t(code) : code == 0 ? cells.size() : SIZE_MAX;
            cells.push_back(value < values.size() ? values[value] : "");
        }
        return cells;
    }

    [[nodiscard]] std::vector<std::string> readItemStrings(const Hdf5Item& item, const Error& failure) const {
        const std::size_t count = countElements(item.getShape());
        const std::size_t width = H5Tget_size(item.type);
        requireStored(countElements({count, width}), failure);
        std::vector<std::string> strings;
        if (H5Tis_variable_str(item.type) > 0) {
            std::vector<char*> texts(count);
            if (!item.read(item.type, static_cast<void*>(texts.data())))
                throw Error(failure);
            for (char* text : texts) {
                strings.emplace_back(text ? text : "");
                H5free_memory(text);
            }
            return strings;
        }
        std::string bytes(count * width, 0);
        if (!item.read(item.type, bytes.data()))
            throw Error(failure);
        const char padding = H5Tget_strpad(item.type) == H5T_STR_SPACEPAD ? ' ' : '\0';
        for (std::size_t i = 0; i < count; ++i) {
            std::string_view text = std::string_view(bytes).substr(i * width, width);
            text = text.substr(0, text.find('\0'));
            strings.emplace_back(text.substr(0, text.find_last_not_of(padding) + 1));
        }
        return strings;
    }

    LocalFile path_;
    Hdf5Handle file_;
    std::vector<std::pair<std::string, std::string>> positions_; ///< The object and attribute of each array.
    std::map<std::size_t, std::string> encodings_;               ///< Of the arrays that are groups, by index.
};

} // namespace

std::unique_lock<std::recursive_mutex> lockHdf5() {
    static std::recursive_mutex mutex;
    std::unique_lock lock(mutex);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    return lock;
}

std::unique_ptr<ArrayFile> openHdf5(const std::string& name, const LocalFile& file) {
    const auto lock = lockHdf5();
    return std::make_unique<Hdf5File>(name, file);
}

} // namespace sparselens
