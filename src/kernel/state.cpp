#include "kernel/state.hpp"

#include "kernel/archive.hpp"
#include "kernel/files.hpp"
#include "kernel/simulation.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <boost/range/adaptor/transformed.hpp>
#include <charconv>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sstream>

namespace cogspan {
namespace {

using Json = nlohmann::json;

constexpr int state_format = 1;
constexpr const char* state_kind = "cogspan state";

/// Line endings differ between checkouts of one model.
std::string model_hash(const Model& model) {
    std::string text = model.source.text;
    std::erase(text, '\r');
    return content_hash(text);
}

InputError refusal(const SourceFile& file, std::string reason) {
    return InputError(Diagnostic{.message = std::move(reason), .file = file.name});
}

class JsonWriter : public Archive {
public:
    JsonWriter(Json& root, const Names& names) : path_{&root}, names_(names) {}

    bool loading() const override { return false; }
    void require(bool sound, std::string_view fault) override {
        if (!sound) throw InputError(fmt::format("the state cannot be saved: {}", fault));
    }

protected:
    void enter(std::string_view key) override { path_.push_back(&here()[std::string(key)]); }
    void enter(std::size_t index) override {
        InterruptWatch::poll();
        path_.push_back(&here()[index]);
    }
    void leave() override { path_.pop_back(); }
    std::size_t list(std::size_t size) override {
        here() = Json::array_t(size);
        return size;
    }
    void leaf(bool& field) override { here() = field; }
    void leaf(std::int64_t& field) override { here() = field; }
    void leaf(std::uint64_t& field) override { here() = fmt::format("{:x}", field); }
    void leaf(double& field) override {
        require(std::isfinite(field), "a number is not finite");
        here() = field;
    }
    void leaf(std::string& field) override { here() = field; }
    void leaf(Value& field) override {
        if (!field)
            here() = nullptr;
        else if (field.is_symbol())
            here() = names_.text(field.symbol());
        else if (field.is_string())
            here() = {{"string", names_.string_text(field)}};
        else if (field.is_integer())
            here() = static_cast<std::int64_t>(field.number());
        else
            here() = field.number();
    }

private:
    Json& here() { return *path_.back(); }

    std::vector<Json*> path_;
    const Names& names_;
};

class JsonReader : public Archive {
public:
    JsonReader(const Json& root, Names& names, const SourceFile& file)
        : path_{&root}, names_(names), file_(file) {}

    bool loading() const override { return true; }
    void require(bool sound, std::string_view fault) override {
        if (!sound)
            throw refusal(file_, fmt::format("cannot load it: {} (at /{})", fault, fmt::join(keys_, "/")));
    }

protected:
    void enter(std::string_view key) override {
        require(here().is_object(), "named fields are expected");
        keys_.emplace_back(key);
        const auto found = here().find(keys_.back());
        require(found != here().end(), "a field is missing");
        path_.push_back(&*found);
    }
    void enter(std::size_t index) override {
        InterruptWatch::poll();
        keys_.push_back(std::to_string(index));
        path_.push_back(&here()[index]);
    }
    void leave() override {
        path_.pop_back();
        keys_.pop_back();
    }
    std::size_t list(std::size_t /*size*/) override {
        require(here().is_array(), "a list is expected");
        return here().size();
    }
    void leaf(bool& field) override {
        require(here().is_boolean(), "true or false is expected");
        field = here();
    }
    void leaf(std::int64_t& field) override {
        require(here().is_number_integer() && std::abs(here().get<double>()) <= 0x1p53,
                "a whole number is expected");
        field = here();
    }
    void leaf(std::uint64_t& field) override {
        std::string text;
        leaf(text);
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), field, 16);
        require(error == std::errc() && end == text.data() + text.size(), "a hexadecimal number is expected");
    }
    void leaf(double& field) override {
        require(here().is_number(), "a number is expected");
        field = here();
    }
    void leaf(std::string& field) override {
        require(here().is_string(), "text is expected");
        field = here();
    }
    void leaf(Value& field) override {
        if (here().is_null()) {
            field = {};
        } else if (here().is_string()) {
            field = names_.symbol(here().get_ref<const std::string&>());
        } else if (here().is_number()) {
            const double x = here();
            const bool whole = here().is_number_integer();
            require(std::abs(x) <= (whole ? Value::largest_integer : std::numeric_limits<float>::max()),
                    "a number is out of range");
            field = whole ? Value::integer(static_cast<std::int64_t>(x)) : Value::real(static_cast<float>(x));
        } else {
            std::string text;
            (*this)("string", text);
            field = names_.string(text);
        }
    }

private:
    const Json& here() const { return *path_.back(); }

    std::vector<const Json*> path_;
    std::vector<std::string> keys_;
    Names& names_;
    const SourceFile& file_;
};

/// As Json::dump(), which cannot be interrupted, and takes seconds for a large state.
std::string json_text(const Json& json) {
    struct Watched : std::stringbuf {
        std::streamsize xsputn(const char* text, std::streamsize size) override {
            InterruptWatch::poll();
            return std::stringbuf::xsputn(text, size);
        }
    } buffer;
    std::ostream stream(&buffer);
    stream.exceptions(std::ios::badbit);
    stream << json;
    return std::move(buffer).str();
}

/// Checked before parsing, since printing JSON recurses.
void check_nesting(const SourceFile& file) {
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < file.text.size(); ++at) {
        const char c = file.text[at];
        if (c == '"') in_string = !in_string;
        if (in_string && c == '\\') ++at;
        if (in_string) continue;
        if ((c == ']' || c == '}') && depth != 0) --depth;
        if ((c == '[' || c == '{') && ++depth > limits::nesting)
            throw InputError(locate(file, at, fmt::format("over the nesting limit of {}", limits::nesting)));
    }
}

Json parse_state(const SourceFile& file) {
    check_nesting(file);
    const auto watch = [](char c) {
        if (c == ',') InterruptWatch::poll();
        return c;
    };
    const auto watched = boost::adaptors::transform(file.text, watch);
    try {
        return Json::parse(watched.begin(), watched.end());
    } catch (const Json::parse_error& error) {
        throw InputError(
            locate(file, error.byte - 1, "the saved state is damaged or cut short: this is not valid JSON"));
    } catch (const Json::out_of_range&) {
        throw refusal(file, "the saved state is damaged: a number is out of range");
    }
}

} // namespace

std::string save_state(Simulation& simulation) {
    Json document = {{"kind", state_kind},
                     {"format", state_format},
                     {"version", version()},
                     {"model", simulation.model().name},
                     {"model_hash", model_hash(simulation.model())}};
    JsonWriter writer(document["state"], simulation.names());
    simulation.serialize(writer);
    document["state_hash"] = content_hash(json_text(document["state"]));
    std::string text = json_text(document) + '\n';
    writer.require(text.size() <= limits::file_bytes,
                   fmt::format("it is over the file size limit of {} MiB", limits::file_bytes >> 20));
    return text;
}

void require_place_for_state(const std::string& path) {
    require_replaceable(path, "a saved state", [](std::string_view text) {
        return text.starts_with(R"({"format":)") &&
               text.find(fmt::format(R"("kind":"{}")", state_kind)) != std::string_view::npos;
    });
}

void load_state(Simulation& simulation, const SourceFile& file) {
    Json document = parse_state(file);
    if (!document.is_object() || document["kind"] != state_kind || !document["format"].is_number_unsigned() ||
        document["format"] < 1 || !document["model"].is_string())
        throw refusal(file, "this is not a saved state; --save-state writes one");
    if (document["format"] != state_format)
        throw refusal(file,
                      fmt::format("it has format {}, from a newer cogspan; this one ({}) reads format {}",
                                  document["format"].dump(), version(), state_format));
    if (document["state_hash"] != content_hash(json_text(document["state"])))
        throw refusal(file, "the saved state is damaged: it does not match its checksum");
    if (document["model_hash"] != model_hash(simulation.model()))
        throw refusal(file,
                      fmt::format("it was saved from the model {}, whose text differs from that of {}; use "
                                  "that text, and change parameters with --set",
                                  document["model"].dump(), simulation.model().source.name));

    const Random random = simulation.random();
    simulation.reset(random);
    try {
        JsonReader reader(document["state"], simulation.names(), file);
        simulation.serialize(reader);
    } catch (...) {
        simulation.reset(random);
        throw;
    }
}

} // namespace cogspan
