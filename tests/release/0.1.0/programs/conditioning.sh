cat > blocking.txt <<'END'
Blocking | 20A+ | 20AB+ | #B
Control  | 20C+ | 20AB+ | #B
END
cogspan condition blocking.txt --out blocking
cat > trace.txt <<'END'
[A.intensity=0.8]
Delay                      | 20A+                            | #A
Trace                      | [us.onset=70 us.offset=80] 20A+ | #A
Distracted [attention=off] | 20A+                            | #A
END
cogspan condition trace.txt --out trace --learner attention-network --set within_links=off --trial Trace:1:20
cogspan condition blocking.txt --out known --learner rescorla-wagner --set beta=0.2
cogspan fit blocking.txt --learner rescorla-wagner --human known/summary.csv --free beta=0.05:0.6 --out fit
