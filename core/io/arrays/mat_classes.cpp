#include "core/io/arrays/formats.h"
#include "core/io/arrays/hdf5_handle.h"

namespace sparselens {
namespace {

constexpr const char* matClassAttribute = "MATLAB_class";

/// Each object whose class fills a padded string, with that class.
std::vector<std::pair<std::string, std::string>> findUnendedClasses(const std::filesystem::path& path) {
    using Classes = std::vector<std::pair<std::string, std::string>>;
    const auto note = [](hid_t file, const char* object, const H5O_info_t*, void* classes) -> herr_t {
        const Hdf5Item item(file, object, matClassAttribute);
        if (H5Tget_strpad(item.type) != H5T_STR_NULLPAD || H5Sget_simple_extent_npoints(item.space) != 1 ||
            H5Tget_size(item.type) > 64)
            return 0;
        if (std::string name(H5Tget_size(item.type), 0); item.read(item.type, name.data()) && !name.ends_with('\0'))
            static_cast<Classes*>(classes)->emplace_back(object, name);
        return 0;
    };
    Classes classes;
    H5Ovisit(Hdf5Handle(H5Fopen(path.string().c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)), H5_INDEX_NAME, H5_ITER_INC, note,
             &classes);
    return classes;
}

/// The variables that are MATLAB objects, such as function handles, strings and tables.
std::vector<std::string> findObjectVariables(const std::filesystem::path& path) {
    const auto note = [](hid_t root, const char* variable, const H5L_info_t*, void* names) -> herr_t {
        if (H5Aexists_by_name(root, variable, "MATLAB_object_decode", H5P_DEFAULT) > 0)
            static_cast<std::vector<std::string>*>(names)->emplace_back(variable);
        return 0;
    };
    std::vector<std::string> names;
    H5Literate(Hdf5Handle(H5Fopen(path.string().c_str(), H5F_ACC_RDONLY, H5P_DEFAULT)), H5_INDEX_NAME, H5_ITER_INC,
               nullptr, note, &names);
    return names;
}

} // namespace

LocalFile repairMatFile(const LocalFile& file, const TaskContext& task) {
    const auto lock = lockHdf5();
    const auto classes = findUnendedClasses(*file);
    const std::vector<std::string> objects = findObjectVariables(*file);
    if (classes.empty() && objects.empty())
        return file;
    InputStream original = InputStream::fromFile(*file);
    LocalFile copy =
        InputStream(original.getName(), [&](std::span<char> out) { return original.read(out); }).asFile(task);
    const Hdf5Handle opened(H5Fopen(copy->string().c_str(), H5F_ACC_RDWR, H5P_DEFAULT));
    const Hdf5Handle scalar(H5Screate(H5S_SCALAR));
    for (const auto& [object, name] : classes) {
        const Hdf5Handle type(H5Tcopy(H5T_C_S1));
        H5Tset_size(type, name.size() + 1);
        H5Adelete_by_name(opened, object.c_str(), matClassAttribute, H5P_DEFAULT);
        const Hdf5Handle attribute(H5Acreate_by_name(opened, object.c_str(), matClassAttribute, type, scalar,
                                                     H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        if (H5Awrite(attribute, type, name.c_str()) < 0)
            throw Error(file->string(), "the MATLAB file is damaged");
    }
    for (const std::string& variable : objects)
        H5Ldelete(opened, variable.c_str(), H5P_DEFAULT);
    return copy;
}

} // namespace sparselens
