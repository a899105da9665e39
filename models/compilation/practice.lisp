;; Practice turns knowing into doing. The model has been told which key goes with each word, and at first it
;; recalls that on every trial. Production compilation makes a production for each word that presses the key at once.
;; There is no base-level learning, so nothing else can make the model faster.

(define-model practice

  (sgp :esc t :lf 0.4 :epl t :ul t :alpha 0.2 :egs 0.4 :iu 5 :nu 0)

  (chunk-type instruction word key)
  (chunk-type task step)

  (add-dm (isa instruction word "sun" key "d")
          (isa instruction word "rain" key "f")
          (isa instruction word "snow" key "j")
          (isa instruction word "fog" key "k"))

  (define-chunks waiting recalling)

  (define-chunks (task isa task step waiting))
  (goal-focus task)

  (p look
     =visual-location>
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p recall-key
     =goal> step waiting
     =visual> value =word
     ?visual> buffer requested
   ==>
     =goal> step recalling
     +retrieval> word =word)

  (p press-key
     =goal> step recalling
     =retrieval> key =key
     ?manual> state free
   ==>
     =goal> step waiting
     +manual> cmd press-key key =key))
