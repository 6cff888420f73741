#pragma once

#include "core/io/arrays/hdf5_lock.h"
#include "core/io/arrays/raw_array.h"

#include <hdf5.h>

namespace sparselens {

/// Owns any HDF5 identifier. A failed call gives an invalid one, and later calls on it fail in turn.
class Hdf5Handle {
public:
    explicit Hdf5Handle(hid_t id) : id_(id) {}
    Hdf5Handle(const Hdf5Handle&) = delete;
    Hdf5Handle& operator=(const Hdf5Handle&) = delete;
    ~Hdf5Handle() {
        const auto lock = lockHdf5();
        if (id_ >= 0)
            H5Idec_ref(id_);
    }
    operator hid_t() const { return id_; }

private:
    hid_t id_;
};

/// A dataset, or an attribute of an object.
struct Hdf5Item {
    Hdf5Item(hid_t file, const std::string& object, const std::string& attribute)
        : isAttribute(!attribute.empty()),
          id(isAttribute ? H5Aopen_by_name(file, object.c_str(), attribute.c_str(), H5P_DEFAULT, H5P_DEFAULT)
                         : H5Dopen2(file, object.c_str(), H5P_DEFAULT)),
          type(isAttribute ? H5Aget_type(id) : H5Dget_type(id)),
          space(isAttribute ? H5Aget_space(id) : H5Dget_space(id)) {}

    [[nodiscard]] Shape getShape() const {
        std::vector<hsize_t> extents(std::max(H5Sget_simple_extent_ndims(space), 0));
        H5Sget_simple_extent_dims(space, extents.data(), nullptr);
        return {extents.begin(), extents.end()};
    }
    bool read(hid_t as, void* out) const {
        return (isAttribute ? H5Aread(id, as, out) : H5Dread(id, as, H5S_ALL, H5S_ALL, H5P_DEFAULT, out)) >= 0;
    }

    bool isAttribute;
    Hdf5Handle id;
    Hdf5Handle type;
    Hdf5Handle space;
};

} // namespace sparselens
