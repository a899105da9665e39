cat > ferry.lisp <<'END'
(define-model ferry
  (sgp :esc t :lf 0.3 :rt -1 :ans 0.2)      ; subsymbolic times, with noise

  (chunk-type trip at)
  (chunk-type leg from to)
  (define-chunks quay mill weir lock)
  (add-dm (first-leg  isa leg from quay to mill)
          (second-leg isa leg from mill to weir)
          (third-leg  isa leg from weir to lock))
  (goal-focus (isa trip at quay))

  (p recall-leg
     =goal> at =here
     ?retrieval> state free buffer empty
   ==>
     +retrieval> from =here)

  (p sail
     =goal>
     =retrieval> to =there
   ==>
     =goal> at =there
     !output! (reached =there))

  (p moor
     =goal> at =here
     ?retrieval> buffer failure
   ==>
     -goal>
     !output! (moored at =here)))
END
cogspan check ferry.lisp
cogspan run ferry.lisp
cogspan explain ferry.lisp --at 0.2
cogspan run ferry.lisp --trace none --set :association=hebbian --set :retrieval-activation=1 \
    --report ferry.html --associations links.csv
cogspan params :lf
cat > places.lisp <<'END'
(define-model places
  (sgp :esc t :bll 0.5 :ans 0.3 :lf 0.1 :rt -1)
  (chunk-type task studied asked)
  (chunk-type item place digit)
  (goal-focus (isa task studied 0))

  (p look
     =visual-location>
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p study
     =goal> studied =count
     =visual> value =digit - value "forward"
     ?visual> buffer requested              ; not the re-encoding of a changed screen
     !bind! =place (1+ =count)
   ==>
     =goal> studied =place
     +imaginal> place =place digit =digit)

  (p store                                  ; harvesting sends the chunk to memory
     =imaginal>
   ==>)

  (p start-recall
     =goal> asked nil
     =visual> value "forward"
   ==>
     =goal> asked 1
     +retrieval> place 1)

  (p type-digit
     =goal> asked =place
     =retrieval> digit =digit
     !bind! =next (1+ =place)
   ==>
     =goal> asked =next
     +manual> cmd press-key key =digit
     +retrieval> place =next)

  (p finish
     =goal>
     ?retrieval> buffer failure
   ==>
     -goal>
     +manual> cmd press-key key "return"))
END
cat > span.json <<'END'
{"format": 1, "task": "serial-recall", "model": "places.lisp", "subjects": 300,
 "design": {"lengths": [3, 4, 5, 6, 7, 8, 9]},
 "human": ["models/serial-recall/human/eisenberg2019.csv"]}
END
cogspan simulate span.json --out places
cogspan fit span.json --free :rt=-2.5:0 --out places-fit
