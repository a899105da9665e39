cogspan simulate models/serial-recall/thomson2013.json --out results/span   # a model beside people
cogspan condition models/conditioning/blocking.txt --out results/blocking   # a conditioning design
cogspan new my-project                                                      # a working example to change
