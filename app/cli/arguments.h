#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace sparselens {

/// Invalid command-line usage: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Strict, locale-independent parsers. They throw UsageError.
void parseArgument(const std::string& text, std::string& value);
void parseArgument(const std::string& text, std::filesystem::path& value);
void parseArgument(const std::string& text, std::size_t& value);
void parseArgument(const std::string& text, double& value);
/// Throws UsageError, naming the option, unless `text` is a number within the inclusive bounds.
void checkRange(const std::string& name, const std::string& text, double minimum, std::optional<double> maximum);

/// The index of `text` in `names`.
std::size_t parseChoice(const std::string& text, std::span<const std::string_view> names);

template <class T>
void parseArgument(const std::string& text, std::optional<T>& value) {
    parseArgument(text, value.emplace());
}
template <class T>
void parseArgument(const std::string& text, std::vector<T>& values) {
    parseArgument(text, values.emplace_back());
}

/// The paths that a command's arguments name. They are complete once parsing has ended.
struct ArgumentPaths {
    std::vector<std::filesystem::path> inputs;
    std::vector<std::filesystem::path> outputFiles;
};

/// Refines an option that was just declared.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option setRequired();
    Option setExcluded(Option other);
    /// The value's placeholder in the help, like "FILE".
    Option setValueName(const std::string& name);
    /// The help's heading for it.
    Option setGroup(const std::string& heading);
    /// Both bounds are inclusive.
    Option setRange(double minimum, std::optional<double> maximum = {});
    /// Lets a repeatable option accept up to `values` values per occurrence.
    Option setMaxValueCount(int values);

private:
    CLI::Option* option_;
};

/// Declares a command's arguments. It keeps CLI11, which is slow to compile, in one source file.
/// Names are like "-o,--output", or "VECTORS" for a positional one. Targets must outlive parsing.
class Arguments {
public:
    using Take = std::function<void(const std::string&)>;

    Arguments(CLI::App& command, ArgumentPaths& paths) : command_(command), paths_(paths) {}

    /// A string, path, size_t or double, or an optional one. A vector of them may be given several times.
    /// A path is an input, which no output may replace.
    template <class T>
    Option add(const std::string& names, T& target, const std::string& help) {
        const Take take = [&target](const std::string& text) { parseArgument(text, target); };
        if constexpr (std::is_same_v<T, std::filesystem::path> || std::is_same_v<T, std::vector<std::filesystem::path>>)
            return addInputs(names, help, isList<T>, take);
        else
            return addCallback(names, help, isList<T>, take);
    }

    /// As addCallback(), for values that are input paths.
    Option addInputs(const std::string& names, const std::string& help, bool repeatable, const Take& take);

    /// A path, or a vector of paths, that the output guard checks before the command runs.
    template <class T>
    Option addOutputFile(const std::string& names, T& target, const std::string& help) {
        return addCallback(names, help, isList<T>,
                           [&target, &paths = paths_](const std::string& text) {
                               parseArgument(text, target);
                               paths.outputFiles.emplace_back(text);
                           })
            .setValueName("FILE");
    }

    /// An output, such as one of several files, that the command must itself check with Session::getOutputGuard().
    Option addOutputSet(const std::string& names, std::filesystem::path& target, const std::string& help);

    /// An enumeration, or an optional one, whose values are named in their order.
    template <class Enum>
    Option addChoice(const std::string& names, Enum& target, std::span<const std::string_view> values,
                     const std::string& help) {
        return addCallback(names, help, false,
                           [&target, values](const std::string& text) { assign(target, parseChoice(text, values)); })
            .setValueName(formatChoicesText(values));
    }
    Option addFlag(const std::string& names, bool& target, const std::string& help) {
        return addFlag(names, help, [&target] { target = true; });
    }
    Option addFlag(const std::string& names, const std::string& help, const std::function<void()>& set);
    /// Calls `take` with each value, in order.
    Option addCallback(const std::string& names, const std::string& help, bool repeatable, const Take& take);

    static std::string formatChoicesText(std::span<const std::string_view> values);

private:
    template <class T>
    static constexpr bool isList = requires(T target) { target.emplace_back(); };

    template <class Enum>
    static void assign(Enum& target, std::size_t value) {
        target = Enum(value);
    }
    template <class Enum>
    static void assign(std::optional<Enum>& target, std::size_t value) {
        target = Enum(value);
    }

    CLI::App& command_;
    ArgumentPaths& paths_;
};

/// The value for one of `views` of an option specified either once or once per view. Null if it was not specified.
template <class T>
const T* getValueForView(const std::vector<T>& values, std::size_t view, std::size_t views, const std::string& option) {
    if (values.size() > 1 && values.size() != views) {
        throw UsageError(option + " is specified " + std::to_string(values.size()) + " times; specify it once" +
                         (views > 1 ? ", or once for each of the " + std::to_string(views) + " inputs" : ""));
    }
    return values.empty() ? nullptr : &values[values.size() == 1 ? 0 : view];
}

} // namespace sparselens
