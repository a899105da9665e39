import cogspan

experiment = "models/serial-recall/thomson2013.json"
people = cogspan.simulate(experiment, parameters={":ans": 0.3}, subjects=10, seed=2).trials
cells = cogspan.sweep(experiment, {":ans": [0.2, 0.3, 0.4]}, human=people, subjects=1)
fitted = cogspan.fit(experiment, {":ans": (0.05, 0.6)}, human=people, subjects=1, evaluations=45)
print(fitted.parameters)
cogspan.simulate(experiment, parameters=fitted.settings["thomson2013"], subjects=2, out="fitted")
