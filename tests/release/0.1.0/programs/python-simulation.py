import cogspan

person = cogspan.Simulation("examples/python/lexical_decision.lisp", parameters={":ans": 0.3}, seed=1)
person.add_chunk({"spelling": cogspan.String("bread")})
keys = []
person.on_response(keys.append)
person.show("bread")
person.run(5, until=lambda: keys)
print(keys[0].text, keys[0].time)
