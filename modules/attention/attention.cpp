#include "attention/attention.hpp"

#include "attention/chunk_network.hpp"
#include "declarative/declarative.hpp"
#include "declarative/learning_rule.hpp"
#include "kernel/archive.hpp"
#include "support/ranges.hpp"

#include <algorithm>
#include <cmath>

namespace cogspan {
namespace {

/// How long a chunk that was built in a buffer is a stimulus once it is stored, and so has a name.
constexpr std::int64_t storing_moments = 4;

NetworkRates rates_from(const Parameters& parameters, Time moment) {
    const std::optional<double> half_life = parameters.optional_number(":network-half-life");
    return {.w = parameters.number(":network-competition"),
            .beta_e = parameters.number(":network-beta-e"),
            .beta_i = parameters.number(":network-beta-i"),
            .attention = parameters.on(":network-attention"),
            .retention = half_life ? std::exp2(-to_seconds(moment) / *half_life) : 1,
            .tolerance = parameters.number(":network-tolerance")};
}

/// The network schedules no events. Its input changes only when a buffer does, so it catches up with the
/// clock then, and when it is read. Moment n has the stimuli that instant n * moment_ ends with.
class NetworkSpreading final : public LearningRule, public WatchedNetwork {
public:
    explicit NetworkSpreading(Simulation& simulation)
        : LearningRule(simulation), memory_(simulation.module<Declarative>().memory()), reader_(simulation),
          moment_(clock_ms(simulation.parameters().number(":network-moment"))),
          chunks_(rates_from(simulation.parameters(), moment_)) {
        listen(simulation.signals().buffer_changed, [this](BufferId) {
            catch_up();
            read_buffers();
        });
        listen(simulation.signals().chunk_stored,
               [this](BufferId id, Symbol name, bool) { note_stored(id, name); });
        listen(simulation.signals().request_completed, [this](BufferId id) { start_lesson(id); });
    }

    void configure() override {
        const Parameters& parameters = simulation.parameters();
        const Time moment = clock_ms(parameters.number(":network-moment"));
        if (simulation.now() != 0 && moment != moment_)
            throw InputError(":network-moment cannot change once the clock has started");
        if (simulation.now() != 0) catch_up();
        moment_ = moment;
        gain_ = parameters.number(":network-gain");
        chunks_.set_rates(rates_from(parameters, moment_));
        reader_.configure();
        read_buffers();
    }

    bool is_wanted() const override {
        return simulation.parameters().text(":association") == "attention-network";
    }

    void reset() override {
        chunks_.clear();
        stored_.clear();
        read_buffers(); // which are full if a command has just started the network
    }

    void serialize(Archive& archive) override {
        if (!archive.loading()) catch_up();
        Time moment = moment_;
        archive("moment_ms", moment);
        archive.require(moment == moment_, "it was saved with another :network-moment");
        chunks_.serialize(archive);
        archive.require(network().now() == moments_begun(), "the network's moment is not the clock's");
        archive("stored", stored_);
        for (const Stored& stored : stored_)
            archive.require(stored.off > network().now(), "a stored chunk's stimulus is out of range");
        read_buffers();
    }

    void gather_sources() override { catch_up(); }

    float spread_to(ChunkId chunk) const override {
        const std::optional<Element> element = chunks_.find(memory_.name(chunk));
        return element ? spread(input_to(*element)) : 0;
    }

    void spread_to_all(std::span<float> activations) const override {
        for (const Element element : network().engaged())
            if (const auto chunk = memory_.find(chunks_.owner(element).chunk))
                spread_onto(activations[*chunk], input_to(element));
    }

    std::vector<SpreadShare> shares(ChunkId chunk) const override {
        const std::optional<Element> element = chunks_.find(memory_.name(chunk));
        if (!element) return {};
        std::vector<SpreadShare> shares;
        for (const Network::Link& link : network().live_links_into(*element)) {
            const ChunkNetwork::Owner& source = chunks_.owner(link.source);
            if (const double excitation = network().excitation(link.source); excitation > 0)
                shares.push_back({source.buffer, source.chunk, static_cast<float>(excitation),
                                  static_cast<float>(gain_ * link.strength)});
        }
        return shares;
    }

    std::vector<Link> links() const override {
        catch_up();
        std::vector<Link> links;
        links.reserve(network().link_count());
        for (Element source = 0; source < network().size(); ++source)
            for (const Network::Link& link : network().links_from(source))
                links.push_back({.source = chunks_.owner(source).chunk,
                                 .target = chunks_.owner(link.target).chunk,
                                 .strength = gain_ * link.strength});
        return links;
    }

    std::vector<Holding> holdings(BufferId id) const override {
        std::vector<Holding> holdings;
        for_each_holding(id, [&](const Holding& holding) { holdings.push_back(holding); });
        return holdings;
    }

    /// Learning goes on by the moment, so this is all that those links have changed by since the result came.
    Lesson lesson(BufferId id) const override {
        catch_up();
        Lesson lesson = LearningRule::lesson(id);
        for (Lesson::Change& change : lesson.changes)
            change.link.strength = gain_ * chunks_.strength(change.link.source, change.link.target);
        return lesson;
    }

private:
    struct Stored {
        ChunkNetwork::Owner owner;
        std::int64_t off = 0; ///< the first moment without it

        void serialize(Archive& archive) {
            owner.serialize(archive);
            archive("off", off);
        }
    };

    const Network& network() const { return chunks_.network(); }
    double input_to(Element element) const { return gain_ * network().associative_input(element); }
    double input_from(BufferId id) const { return std::max(simulation.buffer_info(id).activation, 0.0F); }
    std::int64_t moments_begun() const { return (simulation.now() + moment_ - 1) / moment_; }

    std::string how_links_form() const override {
        if (gain_ == 0) return ":network-gain is 0.";
        return "A link grows when its target enters a buffer that has a source activation, such as the "
               "retrieval buffer under :retrieval-activation 1, just after the source. It is used when that "
               "source has been in a buffer for a moment again, with no reset in between.";
    }

    template <class Visit>
    void for_each_holding(BufferId id, Visit visit) const {
        const Buffer& buffer = simulation.buffer(id);
        if (!buffer.full()) return;
        if (reader_.word_slot(id, buffer) != symbols::nil)
            visit(Holding{.buffer = id, .value = buffer.name, .obstacle = Obstacle::appearance});
        else if (buffer.original == symbols::nil)
            visit(Holding{.buffer = id, .value = buffer.name, .obstacle = Obstacle::unnamed_chunk});
        else
            visit(Holding{.buffer = id, .value = buffer.original, .source = buffer.original});
        reader_.for_each_slot(id, buffer, visit);
    }

    void start_lesson(BufferId id) {
        Lesson* const lesson = kept_lesson(id);
        if (lesson == nullptr) return;
        lesson->changes.clear();
        std::set<Symbol> sources = chunks_.recent_chunks();
        std::set<Symbol> targets;
        for (const ChunkNetwork::Stimulus& held : held_) {
            sources.insert(held.chunk);
            if (held.buffer == id) targets.insert(held.chunk);
        }
        for (const Symbol target : targets)
            for (const Symbol source : sources)
                if (source != target)
                    lesson->changes.push_back(
                        {{.source = source, .target = target}, gain_ * chunks_.strength(source, target)});
    }

    void read_buffers() {
        held_.clear();
        for (BufferId id = 0; id < simulation.buffers().size(); ++id) {
            const double input = input_from(id);
            if (input == 0) continue;
            for_each_holding(id, [&](const Holding& holding) {
                if (holding.obstacle == Obstacle::none) held_.push_back({holding.source, id, input});
            });
        }
    }

    void note_stored(BufferId id, Symbol name) {
        if (input_from(id) == 0 || simulation.buffer(id).original != symbols::nil) return;
        catch_up();
        stored_.push_back({{name, id}, network().now() + storing_moments});
    }

    /// How the moments are split between calls makes no difference, so even a reader may call this.
    void catch_up() const override {
        for (const std::int64_t now = moments_begun(); network().now() < now;) {
            // A silent network has nothing to tell of, however long it waits.
            const bool is_watched = moment_run.has_listeners() &&
                                    !(network().engaged().empty() && held_.empty() && stored_.empty());
            std::int64_t end = is_watched ? network().now() + 1 : now;
            stimuli_ = held_;
            for (const auto& [owner, off] : stored_) {
                stimuli_.push_back({owner.chunk, owner.buffer, input_from(owner.buffer)});
                end = std::min(end, off);
            }
            chunks_.present(stimuli_, end);
            std::erase_if(stored_, [&](const Stored& stored) { return stored.off == end; });
            if (is_watched) announce_moment();
        }
    }

    void announce_moment() const {
        moment_run((network().now() - 1) * moment_ + 1, collect(network().engaged(), [&](Element element) {
                       return Activity{chunks_.owner(element).chunk, network().excitation(element),
                                       network().attention(element)};
                   }));
    }

    const Memory& memory_;
    SlotReader reader_;
    Time moment_;
    double gain_ = 0;
    std::vector<ChunkNetwork::Stimulus> held_; ///< what the buffers hold
    mutable ChunkNetwork chunks_;
    mutable std::vector<Stored> stored_;
    mutable std::vector<ChunkNetwork::Stimulus> stimuli_;
};

std::unique_ptr<Module> create_network_spreading(Simulation& simulation) {
    if (simulation.parameters().text(":association") != "attention-network") return nullptr;
    return std::make_unique<NetworkSpreading>(simulation);
}

std::vector<ParameterDeclaration> network_parameters() {
    std::vector<ParameterDeclaration> parameters = {
        duration_parameter(":network-moment", "0.05", "The simulated time that one step of the network takes",
                           {0.001, 60}),
        number_parameter(":network-gain", "20", {0, 1e6},
                         "What associative input is multiplied by to give spreading activation"),
        duration_parameter(":network-half-life", "nil",
                           "The time in which a link loses half its strength; nil for no decay",
                           {0.001, 1e12}),
        flag_parameter(":network-attention", "t",
                       "Attention frees the elements of buffer contents from inhibition"),
        number_parameter(":network-competition", "0.25", {0, 1000},
                         "The w with which buffer contents suppress one another's attention"),
        number_parameter(":network-beta-e", "0.02", {0, 1000},
                         "The rate of learning from a rise in a chunk's excitation"),
        number_parameter(":network-beta-i", "0.1", {0, 1000},
                         "The rate of unlearning from a rise in a chunk's inhibition"),
        number_parameter(":network-tolerance", "1e-6", {1e-30, 0.01},
                         "A unit below this is set to 0, so that faint activity costs no time"),
    };
    for (ParameterDeclaration& parameter : parameters) parameter.needs = {":association=attention-network"};
    return parameters;
}

} // namespace

const ModuleDeclaration& attention_module() {
    static const ModuleDeclaration declaration{
        .name = "attention",
        .parameters = network_parameters(),
        .choices = {{":association", "attention-network"}},
        .create = create_network_spreading,
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
