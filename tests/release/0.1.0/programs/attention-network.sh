cat > count.lisp <<'END'
(define-model count
  (sgp :esc t :rt -1 :lf 0.1 :association attention-network :retrieval-activation 1)
  (chunk-type number value)
  (chunk-type task next)
  (add-dm (zero value 0) (one value 1) (two value 2) (three value 3))
  (define-chunks (task next 0))
  (goal-focus task)
  (p count
     =goal> next =n
     ?retrieval> state free
   ==>
     !bind! =next (mod (+ =n 1) 4)
     =goal> next =next
     +retrieval> value =n)
  (spp count :at 0.5))
END
cogspan run count.lisp --time 20 --trace none --associations links.csv
cogspan explain count.lisp --at 20
cogspan simulate models/serial-recall/attention-network.json --out span
cogspan simulate models/serial-recall/attention-network.json --out span-fan --set :association=fan
