#include "lab/fit/portion.hpp"

#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <numeric>
#include <set>

namespace cogspan {

Seen all_of(const HumanData& data) {
    Seen seen{data.summary, std::vector<std::size_t>(data.tallies ? data.tallies->people.size() : 0)};
    std::iota(seen.people.begin(), seen.people.end(), 0);
    return seen;
}

std::optional<Seen> trials_of(const HumanData& data,
                              const std::function<bool(const TalliesByPerson::Person&)>& is_chosen) {
    if (!data.tallies) return {};
    std::vector<std::size_t> people;
    for (std::size_t i = 0; i < data.tallies->people.size(); ++i)
        if (is_chosen(data.tallies->people[i])) people.push_back(i);
    if (people.empty()) return {};
    return Seen{data.tallies->summary(people), people};
}

std::vector<Participant> participants_in(const Studies& studies) {
    std::vector<Participant> all;
    std::map<std::string, std::set<std::string>> files; // by name
    for (const auto& study : studies)
        for (const HumanData& data : study->human) {
            if (!data.tallies) continue;
            for (const TalliesByPerson::Person& person : data.tallies->people)
                if (const std::string file = normal_path(person.file); files[person.name].insert(file).second)
                    all.push_back({person.name, file, person.name});
        }
    for (Participant& participant : all) {
        const std::vector<std::string> shared(files[participant.name].begin(), files[participant.name].end());
        if (shared.size() > 1)
            participant.label =
                short_names(shared)[index_of(shared, participant.file)] + '/' + participant.name;
    }
    return all;
}

Portion own_trials(const Participant& participant) {
    return [participant](std::size_t, const HumanData& data) {
        return trials_of(data, [&](const TalliesByPerson::Person& person) {
            return person.name == participant.name && normal_path(person.file) == participant.file;
        });
    };
}

} // namespace cogspan
