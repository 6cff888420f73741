#include "app/cli/command.h"
#include "app/cli/qt_module.h"
#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/io/members.h"
#include "core/steps/data_sets.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {
namespace {

class DataCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.addCallback("ACTION", "list (the default), show ID... or get ID...", true,
                              [this](const std::string& word) { words_.push_back(word); });
        arguments.add("--from", source_, "Take the files from this directory or mirror").setValueName("DIR|URL");
        arguments.add("--cache", cache_, "Keep them here (default: $SPARSELENS_DATA, or the user's cache)")
            .setValueName("DIR");
        arguments.add("--catalogue", catalogue_, "Use another catalogue").setValueName("FILE");
    }

    CommandOutput run(Session& session) override {
        static constexpr std::array<std::string_view, 3> actions{"list", "show", "get"};
        const std::string_view action = words_.empty() ? "list" : actions.at(parseChoice(words_.front(), actions));
        if (action != "list" && words_.size() < 2)
            throw UsageError("specify a data set id; `sparselens data` lists them");
        if (cache_.empty())
            cache_ = loadQtServices().getDataCacheDirectory();

        CommandOutput commandOutput{{{"cache", cache_}, {"data_sets", Json::array()}}, {}};
        for (const DataSet& set : getSelectedSets()) {
            if (action == "get") {
                loadQtServices().fetchDataSet(set, cache_, source_, session.getTask());
                set.writeInlineLabels(cache_);
            }
            commandOutput.json["data_sets"].push_back(toJson(set));
            commandOutput.text += action == "list" ? getLine(set) : makeDetails(set);
        }
        if (action == "list")
            commandOutput.text +=
                "\n`sparselens data show ID` gives the terms, and `sparselens data get ID` downloads.\n";
        return commandOutput;
    }

    [[nodiscard]] std::vector<DataSet> getSelectedSets() const {
        std::vector<DataSet> all = catalogue_.empty() ? getCatalogue() : readCatalogue(catalogue_);
        if (words_.size() < 2)
            return all;
        std::vector<DataSet> selected;
        for (const std::string& id : std::span(words_).subspan(1)) {
            const auto found = std::ranges::find(all, id, &DataSet::id);
            if (found == all.end())
                throw Error("there is no data set " + quote(id) + "; `sparselens data` lists them");
            selected.push_back(*found);
        }
        return selected;
    }

    [[nodiscard]] Json toJson(const DataSet& set) const {
        Json files = Json::array();
        for (const DataFile& file : set.files)
            files.push_back({{"path", cache_ / set.id / file.name},
                             {"url", file.url},
                             {"bytes", file.bytes},
                             {"sha256", file.sha256}});
        return {{"id", set.id},
                {"kind", set.kind},
                {"title", set.title},
                {"citation", set.citation},
                {"terms", set.terms},
                {"page", set.page},
                {"files", files},
                {"cached", set.isCached(cache_)},
                {"command", buildDataSetCommand(set, cache_)}};
    }

    [[nodiscard]] std::string getLine(const DataSet& set) const {
        const std::string state = set.files.empty()      ? "authors"
                                  : set.isCached(cache_) ? "cached"
                                                         : formatByteSize(set.getBytes());
        return fmt::format("{:<18} {:<10} {:>8}  {} ({})\n", set.id, set.kind, state, set.title, set.citation);
    }

    [[nodiscard]] std::string makeDetails(const DataSet& set) const {
        std::string text =
            fmt::format("{}\n  Cite:  {}\n  Terms: {}\n  From:  {}\n", set.title, set.citation, set.terms, set.page);
        for (const DataFile& file : set.files)
            text += "  " + (set.isCached(cache_) ? (cache_ / set.id / file.name).string() : file.url) + '\n';
        if (const std::vector<std::string> command = buildDataSetCommand(set, cache_);
            !command.empty() && set.isCached(cache_)) {
            text += "  Use:   sparselens";
            for (const std::string& argument : command)
                text += ' ' + quoteShellArgument(argument);
            text += '\n';
        }
        return text;
    }

    std::vector<std::string> words_;
    std::string source_;
    std::filesystem::path cache_;
    std::filesystem::path catalogue_;
};

} // namespace

extern const CommandEntry dataEntry{"data", "List public data sets, and download them", makeCommand<DataCommand>};

} // namespace sparselens
