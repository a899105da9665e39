#include "lab/links/export.hpp"

#include "declarative/declarative.hpp"
#include "kernel/files.hpp"
#include "support/csv.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/make_shared.hpp>
#include <fmt/core.h>
#include <sstream>

namespace cogspan {
namespace {

struct Node {
    std::string name;
    std::string slots;
};
struct Arrow {
    std::string buffer;
    double strength = 0;
};
using Drawing = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, Node, Arrow>;

Table no_links() {
    return Table({text_column("buffer"), text_column("source"), text_column("target"),
                  real_column("strength"), text_column("source_slots"), text_column("target_slots")});
}

/// As a model would write them. A word has none.
std::string slots_text(Symbol chunk, const Simulation& simulation) {
    const Names& names = simulation.names();
    std::string text;
    for (const Slot& slot : simulation.find_chunk(chunk).value_or(ChunkView()))
        text += fmt::format("{}{} {}", text.empty() ? "" : " ", lower_case(names.text(slot.name)),
                            names.print(slot.value));
    return text;
}

Drawing drawing_of(const Table& links) {
    Drawing drawing;
    std::map<std::string_view, Drawing::vertex_descriptor> nodes;
    const auto node = [&](const std::string& end, std::size_t row) {
        const std::string& name = links.column(end).texts[row];
        const auto [at, added] = nodes.try_emplace(name);
        if (added)
            at->second =
                add_vertex({printable(name), printable(links.column(end + "_slots").texts[row])}, drawing);
        return at->second;
    };
    for (std::size_t row = 0; row < links.rows(); ++row) {
        const auto source = node("source", row);
        add_edge(source, node("target", row),
                 {links.column("buffer").texts[row], links.column("strength").numbers[row]}, drawing);
    }
    return drawing;
}

/// Boost's own escaping leaves backslashes and entities, which Graphviz would interpret.
std::string dot_text(std::string_view text) {
    std::string label;
    for (const char c : text) {
        if (c == '"' || c == '\\') label += '\\';
        label += c;
        if (c == '&') label += "amp;";
    }
    return label;
}

std::string links_as_dot(const Drawing& drawing) {
    std::ostringstream text;
    boost::write_graphviz(
        text, drawing,
        [&](std::ostream& out, auto node) {
            const auto& [name, slots] = drawing[node];
            out << fmt::format(R"([label="{}{}{}"])", dot_text(name), slots.empty() ? "" : "\\n",
                               dot_text(slots));
        },
        [&](std::ostream& out, auto edge) {
            const Arrow& arrow = drawing[edge];
            out << fmt::format(R"([buffer="{0}", strength="{1}", label="{0}{2}{1:.3g}", style={3}])",
                               arrow.buffer, arrow.strength, arrow.buffer.empty() ? "" : " ",
                               arrow.strength < 0 ? "dashed" : "solid");
        });
    return text.str();
}

/// Boost's own property would be written with six digits.
class ExactStrength : public boost::dynamic_property_map {
public:
    explicit ExactStrength(const Drawing& drawing) : drawing_(drawing) {}

    boost::any get(const boost::any& edge) override { return strength(edge); }
    std::string get_string(const boost::any& edge) override { return fmt::format("{}", strength(edge)); }
    void put(const boost::any& /*edge*/, const boost::any& /*value*/) override {
        throw boost::dynamic_const_put_error();
    }
    const std::type_info& key() const override { return typeid(Drawing::edge_descriptor); }
    const std::type_info& value() const override { return typeid(double); }

private:
    double strength(const boost::any& edge) const {
        return drawing_[boost::any_cast<Drawing::edge_descriptor>(edge)].strength;
    }

    const Drawing& drawing_;
};

std::string links_as_graphml(Drawing drawing) {
    boost::dynamic_properties properties;
    properties.property("name", get(&Node::name, drawing));
    properties.property("slots", get(&Node::slots, drawing));
    properties.property("buffer", get(&Arrow::buffer, drawing));
    properties.insert("strength", boost::make_shared<ExactStrength>(drawing));
    std::ostringstream text;
    boost::write_graphml(text, drawing, properties, true);
    return text.str();
}

/// Whether `text` has the columns, attributes or keys that are written here.
bool is_export(std::string_view text, LinkFormat format) {
    if (format == LinkFormat::csv)
        return text.starts_with(to_csv(no_links())) ||
               text.starts_with("buffer,source,target,strength\n"); // from 0.1.0
    if (format == LinkFormat::dot)
        return text == links_as_dot({}) || (text.starts_with("digraph G {\n0[label=") &&
                                            text.find(" [buffer=\"") != std::string_view::npos);
    constexpr std::string_view keys[] = {R"(for="edge" attr.name="buffer")", R"(for="node" attr.name="name")",
                                         R"(for="edge" attr.name="strength")"};
    const std::string_view head = text.substr(0, text.find(R"(<graph id="G")"));
    return head.size() != text.size() && std::ranges::all_of(keys, [&](std::string_view key) {
               return head.find(key) != std::string_view::npos;
           });
}

} // namespace

LinkFormat link_format(std::string_view path) {
    const std::string name = lower_case(path);
    if (name.ends_with(".csv")) return LinkFormat::csv;
    if (name.ends_with(".dot")) return LinkFormat::dot;
    if (name.ends_with(".graphml")) return LinkFormat::graphml;
    throw InputError(
        fmt::format("cannot tell how to write links to '{}'; end its name in .csv, .dot or .graphml", path));
}

void require_place_for_links(const std::string& path) {
    const LinkFormat format = link_format(path);
    require_replaceable(path, "a file of links",
                        [&](std::string_view text) { return is_export(text, format); });
}

Table links_table(const Simulation& simulation) {
    std::vector<std::tuple<std::string_view, std::string_view, std::string_view, double>> rows;
    if (const Spreading* spreading = simulation.module<Declarative>().spreading())
        for (const auto& [buffer, source, target, strength] : spreading->links())
            rows.emplace_back(buffer == Spreading::Link::any_buffer ? std::string_view()
                                                                    : simulation.buffer_info(buffer).name(),
                              simulation.names().text(source), simulation.names().text(target), strength);
    std::ranges::sort(rows, [](const auto& a, const auto& b) {
        InterruptWatch::poll();
        return a < b;
    });
    Table table = no_links();
    std::map<std::string_view, std::string> contents;
    const auto slots = [&](std::string_view name) -> std::string_view {
        const auto [at, added] = contents.try_emplace(name);
        if (added) at->second = slots_text(simulation.names().find(name).value(), simulation);
        return at->second;
    };
    for (const auto& [buffer, source, target, strength] : rows)
        table.add_row({buffer, source, target, strength, slots(source), slots(target)});
    return table;
}

std::string export_links(const Table& links, LinkFormat format) {
    if (format == LinkFormat::csv) return to_csv(links);
    return format == LinkFormat::dot ? links_as_dot(drawing_of(links)) : links_as_graphml(drawing_of(links));
}

} // namespace cogspan
