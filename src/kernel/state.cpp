#include "kernel/state.hpp"

#include "kernel/archive.hpp"
#include "kernel/files.hpp"
#include "kernel/migrations.hpp"
#include "kernel/simulation.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <charconv>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sstream>

namespace cogspan {
namespace {

constexpr const char* state_kind = "cogspan state";

/// Line endings differ between checkouts of one model.
std::string model_hash(const Model& model) {
    std::string text = model.source.text;
    std::erase(text, '\r');
    return content_hash(text);
}

class JsonWriter : public Archive {
public:
    JsonWriter(nlohmann::json& root, const Simulation& simulation)
        : Archive(simulation.model()), path_{&root}, names_(simulation.names()) {}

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
        here() = nlohmann::json::array_t(size);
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
            here() = {{field.is_list() ? "list" : "string", names_.string_text(field)}};
        else if (field.is_integer())
            here() = static_cast<std::int64_t>(field.number());
        else
            here() = field.number();
    }

private:
    nlohmann::json& here() { return *path_.back(); }

    std::vector<nlohmann::json*> path_;
    const Names& names_;
};

class JsonReader : public Archive {
public:
    JsonReader(const Json& root, Simulation& simulation, const SourceFile& file)
        : Archive(simulation.model()), path_{&root}, names_(simulation.names()), file_(file) {}

    bool loading() const override { return true; }
    void require(bool sound, std::string_view fault) override {
        if (!sound)
            throw InputError(file_.name,
                             fmt::format("cannot load it: {} (at /{})", fault, fmt::join(keys_, "/")));
    }

protected:
    void enter(std::string_view key) override {
        require(is(Json::Kind::object), "named fields are expected");
        keys_.emplace_back(key);
        const Json* found = here().find(key);
        require(found != nullptr, "a field is missing");
        path_.push_back(found);
    }
    void enter(std::size_t index) override {
        InterruptWatch::poll();
        keys_.push_back(std::to_string(index));
        path_.push_back(&here().elements()[index]);
    }
    void leave() override {
        path_.pop_back();
        keys_.pop_back();
    }
    std::size_t list(std::size_t /*size*/) override {
        require(is(Json::Kind::array), "a list is expected");
        return here().elements().size();
    }
    void leaf(bool& field) override {
        require(is(Json::Kind::flag), "true or false is expected");
        field = here().flag();
    }
    void leaf(std::int64_t& field) override {
        require(here().is_integer() && std::abs(here().number_or_none()) <= 0x1p53,
                "a whole number is expected");
        field = static_cast<std::int64_t>(here().number_or_none());
    }
    void leaf(std::uint64_t& field) override {
        std::string text;
        leaf(text);
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), field, 16);
        require(error == std::errc() && end == text.data() + text.size(), "a hexadecimal number is expected");
    }
    void leaf(double& field) override {
        require(is(Json::Kind::number), "a number is expected");
        field = here().number_or_none();
    }
    void leaf(std::string& field) override {
        require(is(Json::Kind::text), "text is expected");
        field = here().text();
    }
    void leaf(Value& field) override {
        if (is(Json::Kind::null)) {
            field = {};
        } else if (is(Json::Kind::text)) {
            field = names_.symbol(here().text());
        } else if (is(Json::Kind::number)) {
            const double x = here().number_or_none();
            const bool whole = here().is_integer();
            require(std::abs(x) <= (whole ? Value::largest_integer : std::numeric_limits<float>::max()),
                    "a number is out of range");
            field = whole ? Value::integer(static_cast<std::int64_t>(x)) : Value::real(static_cast<float>(x));
        } else {
            std::string text;
            const bool is_list = is(Json::Kind::object) && here().find("list") != nullptr;
            (*this)(is_list ? "list" : "string", text);
            require(!is_list || text.starts_with('('), "a list is expected");
            field = is_list ? names_.restore(text) : names_.string(text);
        }
    }

private:
    const Json& here() const { return *path_.back(); }
    bool is(Json::Kind kind) const { return here().kind() == kind; }

    std::vector<const Json*> path_;
    std::vector<std::string> keys_;
    Names& names_;
    const SourceFile& file_;
};

/// As json::dump(), which cannot be interrupted, and takes seconds for a large state.
std::string watched_dump(const nlohmann::json& json) {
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

Json parse_state(const SourceFile& file) try {
    return Json::parse(file, Json::Author::cogspan);
} catch (const InputError& error) {
    Diagnostic fault = error.diagnostics().front();
    fault.message = "the saved state is damaged or cut short: " + fault.message;
    throw InputError(fault);
}

} // namespace

std::string save_state(Simulation& simulation) {
    nlohmann::json document = {{"kind", state_kind},
                               {"format", state_format()},
                               {"version", version()},
                               {"model", simulation.model().name},
                               {"model_hash", model_hash(simulation.model())}};
    if (const std::string& hash = simulation.model().knowledge_hash; !hash.empty())
        document["knowledge_hash"] = hash;
    JsonWriter writer(document["state"], simulation);
    simulation.serialize(writer);
    document["state_hash"] = content_hash(watched_dump(document["state"]));
    std::string text = watched_dump(document) + '\n';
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
    const auto has = [&](const char* key, Json::Kind kind) {
        return document.find(key) != nullptr && document[key].kind() == kind;
    };
    const auto says = [&](const char* key, std::string_view text) {
        return has(key, Json::Kind::text) && document[key].text() == text;
    };
    if (document.kind() != Json::Kind::object || !says("kind", state_kind) ||
        !has("format", Json::Kind::number) || document["format"].number_or_none() < 1 ||
        !has("model", Json::Kind::text))
        throw InputError(file.name, "this is not a saved state; --save-state writes one");
    const std::size_t format = document["format"].count(1, UINT32_MAX);
    if (format > state_format())
        throw InputError(
            file.name,
            fmt::format("it has format {}, from a newer cogspan; this one ({}) reads formats up to {}",
                        format, version(), state_format()));
    if (!has("state", Json::Kind::object) || !says("state_hash", content_hash(document["state"].compact())))
        throw InputError(file.name, "the saved state is damaged: it does not match its checksum");
    if (!says("model_hash", model_hash(simulation.model())))
        throw InputError(
            file.name, fmt::format("it was saved from the model {}, whose text differs from that of {}; use "
                                   "that text, and change parameters with --set",
                                   document["model"].compact(), simulation.model().source.name));
    if (const std::string& hash = simulation.model().knowledge_hash;
        hash.empty() ? document.find("knowledge_hash") != nullptr : !says("knowledge_hash", hash))
        throw InputError(file.name, "it was saved with other knowledge than add-dm-from has loaded now; give "
                                    "the tables that it was saved with");
    migrate_state(document["state"], format, simulation.model());

    const Random random = simulation.random();
    simulation.reset_untraced(random);
    try {
        JsonReader reader(document["state"], simulation, file);
        simulation.serialize(reader);
    } catch (...) {
        simulation.reset(random);
        throw;
    }
}

} // namespace cogspan
