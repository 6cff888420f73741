#include "core/io/arrays/formats.h"

#include <nlohmann/json.hpp>

#include <map>

namespace sparselens {
namespace {

class SafetensorsFile final : public ArrayFile {
public:
    explicit SafetensorsFile(InputStream input) : ArrayFile(input.getName(), "safetensors"), input_(std::move(input)) {
        constexpr std::uint64_t maxHeaderBytes = 100'000'000; // The format's own limit.
        std::uint64_t length = 0;
        if (!input_.fill({reinterpret_cast<char*>(&length), sizeof length}) || length > maxHeaderBytes)
            throw Error(getName(), "the safetensors header is damaged");
        try {
            const auto header = nlohmann::json::parse(input_.take(length));
            for (const auto& [tensor, fields] : header.items()) {
                if (tensor != "__metadata__")
                    list(tensor, fields);
            }
        } catch (const nlohmann::json::exception&) {
            throw Error(getName(), "the safetensors header is damaged or cut short");
        }
    }

private:
    void list(const std::string& tensor, const nlohmann::json& fields) {
        using enum ElementType::Kind;
        static const std::map<std::string, ElementType> types{
            {"F64", {Float, 8}},    {"F32", {Float, 4}},    {"F16", {Float, 2}},    {"BF16", {BrainFloat, 2}},
            {"I64", {Signed, 8}},   {"I32", {Signed, 4}},   {"I16", {Signed, 2}},   {"I8", {Signed, 1}},
            {"U64", {Unsigned, 8}}, {"U32", {Unsigned, 4}}, {"U16", {Unsigned, 2}}, {"U8", {Unsigned, 1}},
            {"BOOL", {Unsigned, 1}}};
        const auto typeName = fields.at("dtype").get<std::string>();
        const auto type = types.find(typeName);
        if (type == types.end())
            return declineArray(tensor, "its type " + quote(typeName) + " is not read; save it as float32");
        const auto count = [&](const nlohmann::json& value) {
            if (!value.is_number_unsigned())
                throw Error(getName(), quote(tensor), "the safetensors header is damaged");
            return value.get<std::size_t>();
        };
        Shape shape;
        for (const nlohmann::json& extent : fields.at("shape"))
            shape.push_back(count(extent));
        const std::size_t begin = count(fields.at("data_offsets").at(0));
        const std::size_t end = count(fields.at("data_offsets").at(1));
        if (end < begin || end - begin != countElements({countElements(shape), type->second.size}))
            throw Error(getName(), quote(tensor), "its size does not fit its shape");
        add({ArrayInfo::Numbers, tensor, shape});
        tensors_.emplace_back(begin, type->second);
    }

    RawArray readRawAt(std::size_t index) override {
        if (!input_.skip(tensors_[index].first))
            throw Error(getName(), "the file ends before " + quote(getArrays()[index].name));
        return {std::move(input_), tensors_[index].second, getArrays()[index].shape};
    }

    InputStream input_;
    std::vector<std::pair<std::size_t, ElementType>> tensors_; ///< Where each starts, after the header.
};

} // namespace

std::unique_ptr<ArrayFile> openSafetensors(InputStream input) {
    return std::make_unique<SafetensorsFile>(std::move(input));
}

} // namespace sparselens
