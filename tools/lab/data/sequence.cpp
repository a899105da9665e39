#include "lab/data/sequence.hpp"

#include "support/csv.hpp"
#include "support/json.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <set>

namespace cogspan {
namespace {

std::string_view stripped(std::string_view text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// Less what a language prints around a value: 'a', u'a', np.int64(5), or the brackets of an inner list.
std::string bare_item(std::string_view text) {
    text = stripped(text, " \t\r\n[]");
    if (text.starts_with("np.") && text.ends_with(')')) {
        text.remove_suffix(1);
        text.remove_prefix(text.find('(') + 1);
    }
    if (text.starts_with("u'") && text.ends_with('\'')) text.remove_prefix(1);
    if (text.size() > 1 && (text[0] == '\'' || text[0] == '"') && text.ends_with(text[0]))
        text = text.substr(1, text.size() - 2);
    return std::string(text);
}

/// Less what keeps a cell text in a spreadsheet or a program: ="0582", '0582 or "0582".
std::string_view unquoted(std::string_view cell) {
    if (cell.starts_with("=\"")) cell.remove_prefix(1);
    if (cell.size() < 2 || (cell[0] != '"' && cell[0] != '\'')) return cell;
    const std::size_t closing = cell.find(cell[0], 1);
    if (closing == cell.size() - 1) return cell.substr(1, cell.size() - 2);
    return closing == std::string_view::npos && cell[0] == '\'' ? cell.substr(1) : cell;
}

/// Less the HTML elements that hold all of it, as jsPsych saves a stimulus: <p class="big">582</p>.
std::string_view unwrapped(std::string_view cell) {
    while (cell.starts_with('<') && cell.ends_with('>')) {
        const std::size_t opened = cell.find('>');
        const std::string_view name = cell.substr(1, cell.find_first_of(" >") - 1);
        const std::string closing = "</" + std::string(name) + ">";
        const std::string_view rest = cell.substr(opened + 1);
        if (!rest.ends_with(closing)) break;
        cell = stripped(rest.substr(0, rest.size() - closing.size()), " \t\r\n");
    }
    return cell;
}

/// At the separators that are not within quotation marks.
Items split_outside_quotes(std::string_view text, std::string_view separators) {
    Items pieces(1);
    char quote = 0;
    for (const char c : text) {
        if (quote == 0 && separators.find(c) != std::string_view::npos) {
            pieces.emplace_back();
            continue;
        }
        if (c == quote)
            quote = 0;
        else if (quote == 0 && (c == '\'' || c == '"') && stripped(pieces.back(), " \t\r\n[u").empty())
            quote = c;
        pieces.back() += c;
    }
    return pieces;
}

/// jsPsych saves a form as {"Q0": "582"}.
std::optional<Items> form_fields(std::string_view cell) try {
    if (std::ranges::count(cell, '{') != 1 || cell.find('[') != std::string_view::npos) return {};
    const SourceFile source{"", std::string(cell)};
    const Json form = Json::parse(source);
    // Boxes for the items are numbered alike. A field of another name holds something else.
    std::set<std::string> stems;
    Items items;
    for (const Json& field : form.members()) {
        stems.emplace(stripped(field.key(), "0123456789"));
        items.emplace_back(stripped(field.spelling(), " \t\r\n"));
    }
    return stems.size() > 1 ? std::nullopt : std::optional(items);
} catch (const InputError&) {
    return {};
}

} // namespace

std::optional<Items> listed_items(std::string_view cell) {
    if (cell.starts_with("{\""))
        if (auto fields = form_fields(cell)) return fields;
    constexpr std::pair<std::string_view, char> brackets[] = {
        {"[", ']'}, {"(", ')'}, {"{", '}'}, {"c(", ')'}};
    for (const auto& [opening, closing] : brackets) {
        if (!cell.starts_with(opening) || !cell.ends_with(closing)) continue;
        const std::string_view inside =
            stripped(cell.substr(opening.size(), cell.size() - opening.size() - 1), " \r\n");
        // Between semicolons, bare numbers may have decimal commas.
        const bool by_semicolons = inside.find(';') != std::string_view::npos &&
                                   inside.find_first_of("'\"") == std::string_view::npos;
        Items items = split_outside_quotes(inside, by_semicolons ? ";" : ",;|");
        if (items.size() == 1) {
            items = split_outside_quotes(inside, " \r\n");
            std::erase(items, "");
        }
        for (std::string& item : items) item = bare_item(item);
        return items;
    }
    return {};
}

std::string sole_item(std::string_view cell) {
    const std::optional<Items> items = listed_items(cell);
    if (!items) return std::string(unwrapped(unquoted(cell)));
    if (items->size() > 1) return std::string(cell);
    return items->empty() ? "" : items->front();
}

Items split_at(std::string_view text, char separator) {
    Items items;
    for (const std::string& part : text.empty() ? Items() : split(text, separator))
        if (separator != ' ' || !part.empty()) items.emplace_back(stripped(part, " \r\n'\""));
    return items;
}

Items split_characters(std::string_view text) {
    const std::string whole = normalised(text);
    const std::vector<std::string_view> all = characters(whole);
    return {all.begin(), all.end()};
}

Items split_keys(std::string_view text) {
    Items keys;
    for (std::size_t from = 0, at = 0; at <= text.size(); ++at) {
        std::size_t size = 0;
        for (const std::string_view name : {"return", "enter", "backspace"})
            if (boost::istarts_with(text.substr(at), name)) size = name.size();
        if (size == 0 && at < text.size()) continue;
        append(keys, split_characters(text.substr(from, at - from)));
        if (size == 0) break;
        keys.emplace_back(text.substr(at, size));
        from = at + size;
        at = from - 1;
    }
    return keys;
}

bool is_pass_mark(std::string_view text) {
    return text == "-" || text == "_" || text == "?" || text == "*" || means_missing(text);
}

bool says_no_response(std::string_view text) {
    constexpr std::string_view words[] = {"noresponse", "noresp",   "noanswer",
                                          "timeout",    "timedout", "tooslow"};
    if (text.size() < 6 || text.size() > 12) return false;
    std::string word = lower_case(text);
    std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return contains(words, word);
}

KeyRole key_role(std::string_view name) {
    if (name.size() < 5) return KeyRole::types;
    const std::string key = lower_case(name);
    if (key == "return" || key == "enter" || key == "num_enter") return KeyRole::ends;
    return key == "backspace" ? KeyRole::erases : KeyRole::types;
}

std::string typed_by(std::string name) {
    for (const std::string_view pad : {"num_", "numpad"})
        if (name.size() == pad.size() + 1 && lower_case(name).starts_with(pad))
            return name.substr(pad.size());
    return name;
}

} // namespace cogspan
