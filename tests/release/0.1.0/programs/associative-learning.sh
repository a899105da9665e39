cogspan run models/drift/drift.lisp --set :association=hebbian --set '*facts*=2' --trace none --associations links.csv
grep KETTLE links.csv
models/drift/drift.py --out drift
