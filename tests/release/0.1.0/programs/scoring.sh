cat > span.csv <<'END'
participant,direction,presented,recalled
p1,forward,5281,5281
p1,forward,73946,79346
p2,forward,6175,61_5
p2,forward,28459,28459
END
cogspan score span.csv --column subject=participant --out scores \
    --human models/serial-recall/human/eisenberg2019.csv
