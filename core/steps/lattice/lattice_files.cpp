#include "core/steps/lattice/lattice_files.h"

#include "core/base/text.h"
#include "core/figure/table_formats.h"
#include "core/io/bytes/output.h"
#include "core/io/contexts/write_context.h"

#include <fmt/ranges.h>

namespace sparselens {
namespace {

std::string formatTikzLines(const DiagramLabel& label) {
    std::vector<std::string> lines;
    for (const std::string& line : label.lines)
        lines.push_back(escapeLatex(line));
    return fmt::format("{}", fmt::join(lines, "\\\\"));
}

std::string formatTikz(const OrderDiagram& diagram) {
    std::string text = R"(% Needs \usepackage{tikz}. The unit is the size of the font.
\begingroup\sffamily\fontsize{7}{7.84}\selectfont
\definecolor{concept}{HTML}{0072B2}
\begin{tikzpicture}[x=7pt, y=-7pt, edge/.style={black!60}, faint/.style={black!20},
  objects/.style={align=center, inner sep=0.5pt, fill=white, fill opacity=0.85, text opacity=1},
  attribute/.style={align=center, inner sep=1pt, rounded corners=1pt, fill=concept!15}]
)";
    const auto out = std::back_inserter(text);
    for (std::size_t i = 0; i < diagram.nodes.size(); ++i)
        fmt::format_to(out, "\\coordinate (c{}) at ({:.2f}, {:.2f});\n", i, diagram.nodes[i].x, diagram.nodes[i].y);
    for (const DiagramEdge& edge : diagram.edges)
        fmt::format_to(out, "\\draw[{}] (c{}) -- (c{});\n", edge.faint ? "faint" : "edge", edge.upper, edge.lower);
    for (std::size_t i = 0; i < diagram.nodes.size(); ++i) {
        const DiagramNode& node = diagram.nodes[i];
        const auto label = [&](const char* style, const DiagramLabel& content, const DiagramBox& box) {
            fmt::format_to(out, "\\path (c{}) ++(0, {:.2f}) node[{}] {{{}}};\n", i, (box.top + box.bottom) / 2 - node.y,
                           style, formatTikzLines(content));
        };
        const auto half = [&](const char* colour, int degrees) {
            fmt::format_to(out, "\\fill[{0}] (c{1}) ++({2:.2f}, 0) arc (0:{3}:{2:.2f});\n", colour, i, node.radius,
                           degrees);
        };
        for (std::size_t above = 0; above < node.above.size(); ++above)
            label("attribute", node.above[above], node.getBoxAbove(above));
        if (!node.below.lines.empty())
            label("objects", node.below, node.getBoxBelow());
        fmt::format_to(out, "\\fill[white] (c{}) circle ({:.2f});\n", i, node.radius);
        if (node.introducesAttribute)
            half("concept", -180);
        if (node.introducesObject)
            half("black", 180);
        fmt::format_to(out, "\\draw (c{}) circle ({:.2f});\n", i, node.radius);
    }
    return text + "\\end{tikzpicture}\n\\endgroup\n";
}

/// Graphviz refuses a quoted string of more than 16,384 bytes, so a long one is written as a concatenation.
std::string escapeDot(std::string_view text) {
    constexpr std::size_t maxPieceBytes = 4000;
    std::string escaped;
    std::size_t pieceStart = 0;
    for (const char c : sanitizeForDisplay(text)) {
        if (escaped.size() - pieceStart > maxPieceBytes && (c & 0xc0) != 0x80)
            pieceStart = escaped.append("\" + \"").size();
        escaped += c == '"' ? "\\\"" : c == '\\' ? "\\\\" : c == '&' ? "&amp;" : std::string(1, c);
    }
    return escaped;
}

/// The files are streamed, since a lattice may have millions of concepts.
class GraphWriter {
public:
    GraphWriter(OutputFile& file, const LatticeAnalysis& analysis, const TaskContext& task)
        : file_(file), analysis_(analysis), lattice_(analysis.lattice),
          context_(analysis.input.makeStandaloneContext()), derivation_(context_), task_(task) {}

    void writeDot() {
        findIntroduced();
        file_.write("digraph lattice {\n  node [shape=box, style=rounded, height=0.2, width=0.2];\n"
                    "  edge [arrowhead=none];\n");
        forEachConcept([&](std::size_t i) {
            const std::string objects = escapeDot(objects_[i]);
            const std::string attributes = escapeDot(attributes_[i]);
            print("  c{} [label=\"{}{}{}\", support={}];\n", i, attributes.empty() ? "" : '[' + attributes + ']',
                  attributes.empty() || objects.empty() ? "" : "\\n", objects, lattice_.supports[i]);
            for (const std::uint32_t lower : lattice_.lower[i])
                print("  c{} -> c{};\n", i, lower);
        });
        file_.write("}\n");
    }

    void writeGraphMl() {
        findIntroduced();
        file_.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
        for (const auto& [key, type] :
             {std::pair("objects", "string"), {"attributes", "string"}, {"support", "int"}, {"stability", "double"}})
            print("<key id=\"{0}\" for=\"node\" attr.name=\"{0}\" attr.type=\"{1}\"/>\n", key, type);
        file_.write("<graph edgedefault=\"directed\">\n");
        forEachConcept([&](std::size_t i) {
            print(R"(<node id="c{}"><data key="objects">{}</data><data key="attributes">{}</data>)", i,
                  escapeMarkup(objects_[i]), escapeMarkup(attributes_[i]));
            print(R"(<data key="support">{}</data>)", lattice_.supports[i]);
            if (!analysis_.stability.empty())
                print(R"(<data key="stability">{}</data>)", analysis_.stability[i]);
            file_.write("</node>\n");
        });
        forEachConcept([&](std::size_t i) {
            for (const std::uint32_t lower : lattice_.lower[i])
                print("<edge source=\"c{}\" target=\"c{}\"/>\n", i, lower);
        });
        file_.write("</graph>\n</graphml>\n");
    }

    void writeJson() {
        print("{{\"objects\": {},\n\"attributes\": {},\n\"concepts\": [", getNames(context_.objects),
              getNames(context_.attributes));
        forEachConcept([&](std::size_t i) {
            print("{}\n{{\"extent\": [{}], \"intent\": [{}], \"lower\": [{}]", i > 0 ? "," : "",
                  fmt::join(derivation_.computeExtent(lattice_.intents[i]), ","), fmt::join(lattice_.intents[i], ","),
                  fmt::join(lattice_.lower[i], ","));
            if (!analysis_.stability.empty())
                print(", \"stability\": {}", analysis_.stability[i]);
            file_.write("}");
        });
        if (analysis_.implications) {
            file_.write("],\n\"implications\": [");
            for (const Implication& rule : *analysis_.implications) {
                print("{}\n{{\"premise\": [{}], \"conclusion\": [{}], \"support\": {}}}",
                      &rule == analysis_.implications->data() ? "" : ",", fmt::join(rule.premise, ","),
                      fmt::join(rule.conclusion, ","), rule.support);
            }
        }
        file_.write("]}\n");
    }

private:
    template <class... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) {
        file_.write(fmt::format(format, std::forward<Values>(values)...));
    }

    static std::string getNames(const Lexicon& names) {
        Json list = Json::array();
        for (std::size_t i = 0; i < names.size(); ++i)
            list.push_back(sanitizeUtf8(names[i]));
        return list.dump();
    }

    void forEachConcept(const std::function<void(std::size_t)>& write) const {
        for (std::size_t i = 0; i < lattice_.size(); ++i) {
            if (i % 1024 == 0)
                task_.report("Writing", double(i) / double(lattice_.size()));
            write(i);
        }
    }

    void findIntroduced() {
        const auto byConcept = [&](const std::vector<std::optional<std::uint32_t>>& introducers, const Lexicon& names) {
            std::vector<std::string> lists(lattice_.size());
            for (std::size_t i = 0; i < names.size(); ++i) {
                if (introducers[i])
                    lists[*introducers[i]].append(lists[*introducers[i]].empty() ? "" : "; ").append(names[i]);
            }
            return lists;
        };
        const Introducers introducers = getIntroducers(derivation_, lattice_, task_);
        objects_ = byConcept(introducers.ofObject, context_.objects);
        attributes_ = byConcept(introducers.ofAttribute, context_.attributes);
    }

    OutputFile& file_;
    const LatticeAnalysis& analysis_;
    const Lattice& lattice_;
    FormalContext context_;
    Derivation derivation_;
    const TaskContext& task_;
    std::vector<std::string> objects_, attributes_; ///< The names that each concept introduces.
};

} // namespace

std::optional<LatticeFormat> getLatticeFormat(const std::filesystem::path& file) {
    const std::string extension = toLowerCase(file.extension().string());
    for (std::size_t i = 0; i < latticeFormatNames.size(); ++i) {
        if (extension == std::string(".") + latticeFormatNames[i].extension)
            return LatticeFormat(i);
    }
    return std::nullopt;
}

void writeLattice(const std::filesystem::path& file, LatticeFormat format, const LatticeAnalysis& analysis,
                  const OrderDiagram& diagram, const TaskContext& task) {
    OutputFile output(file);
    switch (format) {
    case LatticeFormat::Tikz:
        output.write(formatTikz(diagram));
        break;
    case LatticeFormat::Dot:
        GraphWriter(output, analysis, task).writeDot();
        break;
    case LatticeFormat::GraphMl:
        GraphWriter(output, analysis, task).writeGraphMl();
        break;
    case LatticeFormat::Concepts:
        GraphWriter(output, analysis, task).writeJson();
        break;
    case LatticeFormat::Burmeister:
        output.write(formatBurmeister(analysis.input.makeStandaloneContext()));
        break;
    case LatticeFormat::ConExp:
        output.write(formatConExp(analysis.input.makeStandaloneContext()));
        break;
    case LatticeFormat::CrossTable:
        output.write(formatCrossTableCsv(analysis.input.makeStandaloneContext()));
        break;
    case LatticeFormat::Fimi:
        output.write(formatFimi(analysis.input.context));
        break;
    }
    output.commit();
}

} // namespace sparselens
