;; Paired associates. The model tries to recall the digit for each black word, and commits the blue digit
;; that follows to memory with it. Base-level learning does the rest: each recall and each showing is one more
;; reference to the pair, which makes it likelier and quicker to be recalled.

(define-model paired-associates

  (sgp :esc t :bll 0.5)

  (chunk-type pair cue answer)
  (chunk-type task word)

  (define-chunks (task))
  (goal-focus task)

  (p look
     =visual-location>
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p recall-digit
     =goal>
     =visual> value =word color black
   ==>
     =goal> word =word
     +retrieval> cue =word)

  (p type-digit
     =goal> word =word
     =retrieval> cue =word answer =digit
     ?manual> state free
   ==>
     +manual> cmd press-key key =digit)

  (p study-pair
     =goal> word =word
     =visual> value =digit color blue
     ?imaginal> state free
   ==>
     =goal> word nil
     +imaginal> cue =word answer =digit)

  ;; Harvesting the pair sends it to memory.
  (p store-pair
     =imaginal>
   ==>))
