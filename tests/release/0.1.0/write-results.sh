# How the release wrote results/, from within that folder and without gnuplot. It is a record: do not run it again.
cogspan simulate span.json --out span
cogspan simulate pairs.json --out pairs
cogspan condition blocking.txt --runs 2 --set beta=0.2 --set moments=60 --trial Blocking:3:1 --out blocking
cogspan fit pairs.json --free :rt=-3:0 --human pairs/trials.csv --evaluations 45 --final-subjects 4 --out pairs-fit
cogspan simulate pairs.json --parameters pairs-fit/fit.json --out pairs-fitted
cogspan fit blocking.txt --learner rescorla-wagner --human blocking/summary.csv --free beta=0.05:0.6 --out blocking-fit
cogspan condition blocking.txt --learner rescorla-wagner --parameters blocking-fit/fit.json --runs 2 --out blocking-fitted
cogspan sweep pairs.json --vary :rt=-2,-1 --out pairs-sweep
for format in csv dot graphml; do
    cogspan run ferry.lisp --set :association=hebbian --set :retrieval-activation=1 --associations links.$format
done
cogspan run ferry.lisp --report run.html
for name in pairs blocking; do
    mv $name-fitted/summary.csv $name-fitted.csv
    rm -r $name-fitted
done
